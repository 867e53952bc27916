#include "report/suite_export.h"

#include <fmt/core.h>

#include "base/formats/csv_writer.h"
#include "generator/goal_set.h"
#include "report/quoting.h"

namespace notspot {
namespace {

struct SheetRow {
  const Step& step;
  const std::string& device;
  std::string transition;  // The one that leads here.
  std::string zone;        // Its number, within a crossing.
  std::string link;
};

std::vector<SheetRow> sheet_rows(const SuiteView& view, const Path& path) {
  const Process& process = view.scenario.process;
  std::vector<SheetRow> rows;
  for (std::size_t i = 0; i < path.steps.size(); ++i) {
    const Step& step = process.steps[path.steps[i]];
    rows.push_back({step, view.scenario.devices[step.device].name,
                    i == 0 ? "" : transition_name(process, path.transitions[i - 1])});
  }
  for (const Crossing& crossing : crossings_of(path, view.zones)) {
    for (std::size_t i = crossing.first; i <= crossing.last; ++i)
      rows[i].zone = std::to_string(crossing.zone + 1);
    rows[crossing.first].link = "link goes down here";
    std::string& last = rows[crossing.last].link;
    last = last.empty() ? "link comes back here" : "link goes down and comes back here";
  }
  return rows;
}

std::string xml_element(std::string_view name, std::string_view text) {
  return text.empty() ? "" : fmt::format("<{0}>{1}</{0}>", name, markup_text(text));
}

}  // namespace

SuiteView view_of(const Scenario& scenario, const Zones& zones, const Suite& suite) {
  return {scenario, zones, suite,
          GoalSet{zones, criteria_of(suite)}.measure(scenario.process, paths_of(suite.tests))};
}

double seconds_of(const Process& process, const Path& path) {
  double microseconds = 0;
  for (const StepId step : path.steps)
    microseconds += static_cast<double>(process.steps[step].duration.count());
  return microseconds / 1e6;
}

void write_suite_xml(const SuiteView& view, const TextSink& sink) {
  const Suite& suite = view.suite;
  sink(fmt::format(
      "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n"
      "<suite format=\"1\" scenario=\"{}\" criterion=\"{}\" threshold=\"{}\" total-steps=\"{}\">\n",
      markup_text(view.scenario.name), to_string(criteria_of(suite)), suite.threshold,
      count_steps(suite.tests)));
  for (const TestCase& test : suite.tests) {
    std::string text = "  <tc>\n    " + xml_element("id", test.id) + "\n";
    std::size_t number = 0;
    for (const SheetRow& row : sheet_rows(view, test.path)) {
      text += fmt::format("    <step><number>{}</number>{}{}{}{}{}{}</step>\n", ++number,
                          xml_element("name", row.step.name), xml_element("device", row.device),
                          xml_element("transition", row.transition),
                          xml_element("seconds", format_seconds(row.step.duration)),
                          xml_element("zone", row.zone), xml_element("link", row.link));
    }
    sink(text + "  </tc>\n");
  }
  sink("</suite>\n");
}

void write_suite_csv(const SuiteView& view, const TextSink& sink) {
  std::string rows =
      csv_row({"test", "number", "step", "device", "transition", "seconds", "zone", "link"});
  for (const TestCase& test : view.suite.tests) {
    std::size_t number = 0;
    for (const SheetRow& row : sheet_rows(view, test.path)) {
      rows += csv_row({csv_text(test.id), std::to_string(++number), csv_text(row.step.name),
                       csv_text(row.device), csv_text(row.transition),
                       format_seconds(row.step.duration), row.zone, csv_text(row.link)});
    }
  }
  sink(csv_file(std::move(rows)));
}

}  // namespace notspot
