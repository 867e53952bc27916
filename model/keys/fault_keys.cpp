#include <fmt/core.h>

#include <algorithm>

#include "base/lists.h"
#include "base/text/text.h"
#include "model/keys/key_table.h"
#include "model/keys/program_keys.h"
#include "model/keys/sections.h"
#include "model/keys/values.h"

namespace notspot {
namespace {

constexpr int most_placed_faults = 10'000;

struct FaultDraft {
  const std::vector<std::string>& steps;
  PlacedFault fault;
};

StepId read_place(const FaultDraft& draft, const YamlEntry& entry) {
  const std::string name = read_name(entry);
  const auto step = std::ranges::find(draft.steps, name);
  if (step == draft.steps.end())
    reject(entry, "unknown step '" + name + "'", suggestion(name, draft.steps));
  return step - draft.steps.begin();
}

const KeyTable<FaultDraft> fault_keys{
    "a placed defect",
    {{"fault", "its name", shapes::fault_name,
      [](FaultDraft& d, const YamlEntry& e) {
        d.fault.name = {read_name(e), e.value.where};
      },
      true},
     {"entry", "it acts only in crossings that begin with this step", shapes::text,
      [](FaultDraft& d, const YamlEntry& e) { d.fault.place.entry = read_place(d, e); }},
     {"exit", "it acts only in crossings that end with this step", shapes::text,
      [](FaultDraft& d, const YamlEntry& e) { d.fault.place.exit = read_place(d, e); }},
     {"step", "it acts only in an outage during this step", shapes::text,
      [](FaultDraft& d, const YamlEntry& e) { d.fault.place.step = read_place(d, e); }}},
    "fault"};

}  // namespace

const ValueShape shapes::fault_name{[](Schema& schema) { describe_reference(schema, "fault"); }};
const ValueShape shapes::fault = keys_of<fault_keys>;

void read_placed_faults(const YamlEntry& app, Scenario& scenario) {
  const YamlNode* faults = app.value.find("faults");
  if (!faults) return;
  if (std::ranges::count(faults->items, YamlNode::Kind::map, &YamlNode::kind) > most_placed_faults)
    throw InputError{faults->where, fmt::format("'faults' is over the limit of {} placed defects",
                                                most_placed_faults)};
  const std::vector<std::string> steps = mapped(scenario.process.steps, &Step::name);
  for (const YamlEntry& item : read_one_or_more({"faults", faults->where, *faults})) {
    if (item.value.kind != YamlNode::Kind::map) continue;
    FaultDraft draft{steps};
    read_keys(item.value, fault_keys, draft);
    if (draft.fault.place.anywhere())
      scenario.app.faults.push_back(draft.fault.name);
    else
      scenario.app.placed_faults.push_back(draft.fault);
  }
}

}  // namespace notspot
