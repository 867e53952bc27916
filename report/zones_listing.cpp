#include "report/zones_listing.h"

#include <fmt/core.h>

#include <map>
#include <nlohmann/json.hpp>

#include "base/text/text.h"

namespace notspot {
namespace {

std::string zone_listing(const Process& process, const Zone& zone, std::size_t number) {
  const auto names = [&](const std::vector<StepId>& steps) {
    return joined(step_names(process, steps));
  };
  std::string text = fmt::format("\nZone {}\n  steps    {}\n  entries  {}\n  exits    {}\n", number,
                                 names(zone.steps), names(zone.entries), names(zone.exits));
  std::map<StepId, std::vector<StepId>> exits_of;
  for (const BorderPair& pair : zone.pairs) exits_of[pair.entry].push_back(pair.exit);
  std::string_view label = "pairs";
  for (const auto& [entry, exits] : exits_of) {
    text += fmt::format("  {:<8} from {} to {}\n", label, process.steps[entry].name, names(exits));
    label = "";
  }
  return text;
}

}  // namespace

std::vector<std::string> unreachable_names(const Process& process, const Zones& zones) {
  return part_names(process, zones.unreachable.limited_steps,
                    zones.unreachable.limited_transitions);
}

std::vector<std::string> guarded_names(const Process& process, const Zones& zones) {
  return part_names(process, zones.unreachable.guarded_steps,
                    zones.unreachable.guarded_transitions);
}

std::vector<std::string> notes_on_variables(const Zones& zones) {
  std::vector<std::string> notes = zones.walkable->notes;
  if (!zones.walkable->is_whole()) notes.push_back("Note: " + explain_bound(zones) + ".");
  return notes;
}

void add_guard_fields(nlohmann::ordered_json& document, const Process& process,
                      const Zones& zones) {
  const auto add = [&](const char* field, const auto& value) {
    if (!value.empty()) document[field] = value;
  };
  if (zones.walkable->guarded) document["states"] = zones.walkable->steps.size();
  add("guarded", guarded_names(process, zones));
  add("bound_reached_on", zones.walkable->bound_reached_on);
  add("variable_notes", notes_on_variables(zones));
  add("unmodelled", process.unmodelled);
}

std::string explain_no_goals(const Scenario& scenario, const Zones& zones) {
  if (!zones.walkable->is_whole()) return "no known test case: " + explain_bound(zones);
  if (zones.walkable->steps.empty() || zones.zones.empty())
    return explain_no_zones(scenario.process, zones);
  return "nothing that " + to_string(criteria_of(scenario)) + " asks for";
}

std::string unreachable_listing(const Process& process, const Zones& zones) {
  const Unreachable& unreachable = zones.unreachable;
  std::vector<std::string> counts;
  if (const std::size_t count = unreachable.limited_steps.size())
    counts.push_back(counted(count, "limited step"));
  if (const std::size_t count = unreachable.limited_transitions.size())
    counts.push_back(counted(count, "limited transition"));

  std::string text;
  const auto line = [&](const std::string& label, const std::vector<std::string>& names) {
    if (!names.empty()) text += fmt::format("{}: {}\n", label, abridged(names, 20));
  };
  line(joined(counts, " and ") + " unreachable, so never tested",
       unreachable_names(process, zones));
  line("Not reached from the start", step_names(process, unreachable.cut_off));
  line("Reaching no end", step_names(process, unreachable.dead_ends));
  line("Ruled out by guards", guarded_names(process, zones));
  for (const std::string& note : notes_on_variables(zones)) text += note + "\n";
  if (!process.unmodelled.empty()) text += "Note: " + doubt_about_paths(process) + ".\n";
  return text;
}

std::string zones_listing(const Scenario& scenario, const Zones& zones) {
  const Process& process = scenario.process;
  std::string text =
      fmt::format("{}: {}, {}\n", printable(scenario.name), counted(process.steps.size(), "step"),
                  counted(process.transitions.size(), "transition"));
  if (zones.zones.empty()) {
    text += "There is " + explain_no_zones(process, zones) + ".\n";
  } else {
    text += fmt::format("{} at threshold {}, with {} of entry and exit\n",
                        counted(zones.zones.size(), "zone"), zones.threshold,
                        counted(zones.pair_count(), "feasible pair"));
  }
  for (std::size_t i = 0; i < zones.zones.size(); ++i)
    text += zone_listing(process, zones.zones[i], i + 1);
  const std::string unreachable = unreachable_listing(process, zones);
  return unreachable.empty() ? text : text + "\n" + unreachable;
}

}  // namespace notspot
