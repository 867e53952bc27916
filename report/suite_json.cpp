#include <fmt/core.h>

#include <nlohmann/json.hpp>

#include "generator/saved_suite.h"
#include "report/suite_export.h"
#include "report/zones_listing.h"

namespace notspot {
namespace {

using SuiteJson = nlohmann::ordered_json;

std::string dumped(const SuiteJson& value, int indent = -1) {
  return value.dump(indent, ' ', false, SuiteJson::error_handler_t::replace);
}

SuiteJson attempts_json(const Suite& suite) {
  SuiteJson attempts = SuiteJson::array();
  for (const Attempt& attempt : suite.attempts) {
    SuiteJson item{{"algorithm", to_string(attempt.algorithm)}};
    if (attempt.status == Attempt::Status::finished) {
      item["status"] = "finished";
      item["tests"] = attempt.tests;
      item["total_steps"] = attempt.steps;
      item["total_cost"] = cost_json(suite, attempt.cost);
    } else {
      item["status"] = attempt.status == Attempt::Status::stopped ? "stopped" : "skipped";
    }
    attempts.push_back(std::move(item));
  }
  return attempts;
}

SuiteJson all_but_tests(const SuiteView& view) {
  const auto& [scenario, zones, suite, coverage] = view;
  const Process& process = scenario.process;
  SuiteJson too_long = SuiteJson::array();
  for (const TooLong& goal : suite.too_long)
    too_long.push_back({{"item", goal.item}, {"steps_needed", goal.steps_needed}});
  const std::optional<std::size_t>& max_length = scenario.generator.max_length;
  SuiteJson head{{"format", suite_format},
                 {"name", scenario.name},
                 {"criterion", to_string(criteria_of(suite))},
                 {"threshold", suite.threshold},
                 {"overrides", remembered_overrides(scenario)},
                 {"algorithm", suite.algorithm},
                 {"max_length", max_length ? SuiteJson(*max_length) : SuiteJson()},
                 {"cost", to_string(suite.cost)},
                 {"total_steps", count_steps(suite.tests)},
                 {"total_cost", cost_json(suite, suite.total_cost)},
                 {"lower_bound", cost_json(suite, suite.lower_bound)},
                 {"optimal", suite.optimal()},
                 {"interrupted", suite.interrupted},
                 {"kept", suite.kept},
                 {"found_by", suite.found_by ? SuiteJson(to_string(*suite.found_by)) : SuiteJson()},
                 {"portfolio", attempts_json(suite)},
                 {"covered", coverage.covered.size()},
                 {"missing", coverage.missing},
                 {"too_long", std::move(too_long)},
                 {"unreachable", unreachable_names(process, zones)},
                 {"cut_off", step_names(process, zones.unreachable.cut_off)},
                 {"dead_ends", step_names(process, zones.unreachable.dead_ends)}};
  head["not_entered"] = limited_parts_missed(process, zones, paths_of(suite.tests));
  if (suite.walk_steps) head["walk_steps"] = *suite.walk_steps;
  if (!suite.undecided.empty()) head["undecided"] = suite.undecided;
  add_guard_fields(head, process, zones);
  if (zones.zones.empty()) head["note"] = explain_no_zones(process, zones);
  return head;
}

// Quotes each name once, however many millions of steps the suite has.
class TestWriter {
 public:
  explicit TestWriter(const SuiteView& view) : view_{view} {
    const Process& process = view.scenario.process;
    for (const Step& step : process.steps) {
      steps_.push_back(dumped(step.name));
      devices_.push_back(dumped(view.scenario.devices[step.device].name));
    }
    for (TransitionId id = 0; id < process.transitions.size(); ++id)
      transitions_.push_back(dumped(transition_name(process, id)));
  }

  void append(const TestCase& test, std::string& text) const {
    const Path& path = test.path;
    text += fmt::format("    {{\n      \"id\": {},\n      \"seconds\": {}", dumped(test.id),
                        seconds_of(view_.scenario.process, path));
    append_list("steps", path.steps, steps_, text);
    append_list("transitions", path.transitions, transitions_, text);
    append_list("devices", path.steps, devices_, text);
    text += ",\n      \"crossings\": [";
    const char* separator = "\n";
    for (const Crossing& crossing : crossings_of(path, view_.zones)) {
      text += fmt::format(
          R"({}        {{"entry": {}, "exit": {}, "link_goes_down": {}, "link_comes_back": {}}})",
          std::exchange(separator, ",\n"), steps_[crossing.pair.entry], steps_[crossing.pair.exit],
          crossing.first + 1, crossing.last + 1);
    }
    text += "\n      ]\n    }";
  }

 private:
  static void append_list(std::string_view key, const std::vector<std::size_t>& ids,
                          const std::vector<std::string>& names, std::string& text) {
    text += fmt::format(",\n      \"{}\": [", key);
    for (std::size_t i = 0; i < ids.size(); ++i)
      text.append(i > 0 ? ", " : "").append(names[ids[i]]);
    text += ']';
  }

  const SuiteView& view_;
  std::vector<std::string> steps_;
  std::vector<std::string> devices_;
  std::vector<std::string> transitions_;
};

}  // namespace

SuiteJson cost_json(const Suite& suite, std::int64_t cost) {
  if (suite.cost == SuiteCost::steps) return cost;
  return SuiteJson::parse(format_seconds(Duration{cost}));
}

void write_suite_json(const SuiteView& view, const TextSink& sink) {
  constexpr std::size_t piece_size = std::size_t{1} << 16;
  std::string text = dumped(all_but_tests(view), 2);
  text.replace(text.rfind('\n'), std::string::npos, ",\n  \"tests\": [");
  const TestWriter writer{view};
  const char* separator = "\n";
  for (const TestCase& test : view.suite.tests) {
    text += std::exchange(separator, ",\n");
    writer.append(test, text);
    if (text.size() >= piece_size) sink(std::exchange(text, {}));
  }
  sink(text + "\n  ]\n}\n");
}

}  // namespace notspot
