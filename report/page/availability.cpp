#include "report/page/availability.h"

#include <fmt/core.h>

#include <algorithm>

#include "history/event_form.h"
#include "model/field/field_outages.h"
#include "model/field/reception.h"
#include "model/path_parts.h"
#include "report/page/html.h"
#include "report/quoting.h"

namespace notspot {
namespace {

// When each radio was not attached, as a link's log.
std::map<std::string_view, LinkLog> service_of_radios(const HistoryIndex& index) {
  std::map<std::string_view, std::vector<Outage>> gaps;
  for (const Event& event : index.events) {
    if (event.kind != events::radio) continue;
    std::vector<Outage>& own =
        gaps.try_emplace(event.device, 1, Outage{.end = index.end}).first->second;
    const bool attached = own.back().restored.has_value();
    if (event.field("state") == "lost") {
      if (attached) own.push_back({event.t, index.end});
    } else if (!attached) {
      own.back().end = event.t;
      own.back().restored = 0;
    }
  }
  std::map<std::string_view, LinkLog> logs;
  for (auto& [device, own] : gaps) logs.try_emplace(device, std::move(own), Duration{});
  return logs;
}

std::string_view meaning_of(OutageMode mode) {
  switch (mode) {
    case OutageMode::zones:
      return "<code>outages: zones</code>, so a link is cut for all of a crossing and for nothing "
             "else. "
             "Each probability then acts as 0 or 1; <code>outages: sampled</code> follows them";
    case OutageMode::sampled:
      return "<code>outages: sampled</code>, so each step's link is cut at random for its own "
             "share of the time";
    case OutageMode::both:
      return "<code>outages: both</code>, so a link is cut for all of a crossing, and elsewhere at "
             "random for the step's own share of the time";
    case OutageMode::field: break;
  }
  return "<code>outages: field</code>, so the probabilities cut no link";
}

}  // namespace

void Availability::add(const Path& path, const HistoryIndex& index) {
  const Process& process = scenario_.process;
  const std::map<std::string_view, LinkLog> service = service_of_radios(index);
  ++runs_;
  std::size_t position = 0;
  for (const Event& event : index.events) {
    if (event.kind != events::step) continue;
    if (position == path.steps.size() ||
        event.field("name") != process.steps[path.steps[position]].name)
      return;
    const Step& step = process.steps[path.steps[position]];
    const double modelled = modelled_outage(process, path, position);
    const StepId id = path.steps[position++];
    if (!scenario_.devices[step.device].link) continue;
    const Duration end =
        std::min(index.end, event.t + from_seconds(number_field(event, "duration").value_or(0)));
    const double all = to_seconds(end - event.t);
    const auto down_in = [&](const LinkLog& log) {
      return all - to_seconds(log.connected_time(event.t, end));
    };
    Sums& sums = steps_[id];
    sums.all += all;
    sums.modelled += all * modelled;
    const std::vector<std::size_t> members = members_of(scenario_.devices, step.device);
    const auto count = static_cast<double>(members.size());
    for (const std::size_t member : members) {
      const std::string& name = scenario_.devices[member].name;
      if (const auto device = index.devices.find(name); device != index.devices.end())
        sums.cut += down_in(device->second.link) / count;
      const auto radio = service.find(name);
      sums.without_service += (radio == service.end() ? all : down_in(radio->second)) / count;
    }
  }
}

std::string Availability::section(std::size_t runs) const {
  constexpr std::size_t most_rows = 200;
  std::string rows;
  std::size_t listed = 0;
  for (const auto& [id, sums] : steps_) {
    const Step& step = scenario_.process.steps[id];
    const bool radio = has_radio(scenario_.devices[step.device]);
    const bool never_out =
        sums.modelled == 0 && sums.cut == 0 && (!radio || sums.without_service == 0);
    if (sums.all == 0 || never_out || ++listed > most_rows) continue;
    const auto share = [all = sums.all](double part) {
      return part > 0 && part < all / 200 ? "&lt;1%" : fmt::format("{:.0f}%", 100 * part / all);
    };
    rows += fmt::format(
        R"(<tr><th>{}</th><td class="count">{}</td><td class="count">{}</td><td class="count">{}</td><td class="count">{}</td></tr>)"
        "\n",
        markup_text(step.name), share(sums.modelled), share(sums.cut),
        radio ? share(sums.without_service) : "·",
        format_duration(std::chrono::round<std::chrono::seconds>(from_seconds(sums.all))));
  }
  if (rows.empty()) return {};
  return fmt::format(
      "<section id=\"availability\"><h2>Availability</h2>\n<p>The mode is {}.{}</p>\n<table "
      "class=\"shares\"><thead><tr>"
      "<th>Step</th><th class=\"count\">Modelled outage</th><th class=\"count\">Link cut</th>"
      "<th class=\"count\">Radio without service</th><th class=\"count\">Time in "
      "it</th></tr></thead>\n{}</table>\n{}</section>\n",
      meaning_of(scenario_.outages),
      has_field_outages(scenario_) ? " The geometry and traces take links away as well." : "", rows,
      note_paragraph(fmt::format(
          "Shares of each step's time in {} of {}. A radio needs a while to notice a cut and to "
          "attach again. "
          "Steps that were always online are left out{}.",
          runs_, counted(runs, "run"),
          listed > most_rows ? fmt::format(", and so are {} more", listed - most_rows) : "")));
}

}  // namespace notspot
