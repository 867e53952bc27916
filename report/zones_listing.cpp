#include "report/zones_listing.h"

#include <fmt/core.h>

#include <map>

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
  std::vector<std::string> names = step_names(process, zones.unreachable.limited_steps);
  for (const TransitionId transition : zones.unreachable.limited_transitions)
    names.push_back(describe_transition(process, transition));
  return names;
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
