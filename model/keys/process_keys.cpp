#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <tuple>
#include <unordered_map>

#include "base/text/text.h"
#include "model/keys/field_keys.h"
#include "model/keys/guard_keys.h"
#include "model/keys/key_table.h"
#include "model/keys/name_keys.h"
#include "model/keys/program_keys.h"
#include "model/keys/sections.h"
#include "model/keys/values.h"
#include "model/state_space.h"

namespace notspot {
namespace {

constexpr std::size_t most_steps = 250'000;

// Finds steps or devices by name.
class Names {
 public:
  explicit Names(std::string_view noun) : noun_{noun} {}

  // A name that comes again keeps its first position.
  void add(const std::string& name) {
    if (positions_.emplace(name, added_++).second) names_.push_back(name);
  }

  std::size_t find(const std::string& name, const Location& where) const {
    if (const auto found = positions_.find(name); found != positions_.end()) return found->second;
    const std::optional<std::string> meant = nearest(name, names_);
    throw InputError{
        where, fmt::format("unknown {} '{}'", noun_, name),
        meant ? fmt::format("did you mean '{}'?", *meant)
              : fmt::format("add it under '{0}s', which has {1}", noun_, abridged(names_, 8))};
  }
  std::size_t find(const YamlEntry& entry) const {
    return find(read_name(entry), entry.value.where);
  }

 private:
  std::string_view noun_;
  std::size_t added_ = 0;
  std::vector<std::string> names_;
  std::unordered_map<std::string, std::size_t> positions_;
};

struct ProcessDraft {
  const std::vector<Device>& devices;
  Process process;
  Names device_names{"device"};
  Names step_names{"step"};
  std::map<std::tuple<StepId, StepId, std::string>, TransitionId> known_transitions;
};

struct StepDraft {
  const ProcessDraft& parent;
  Step step;
  std::optional<double> outage;
};

struct TransitionDraft {
  const ProcessDraft& parent;
  Transition transition;
  std::optional<double> outage;
};

const KeyTable<StepDraft> step_keys{
    "a step",
    {{"device", "the device that does it", shapes::text,
      [](StepDraft& d, const YamlEntry& e) { d.step.device = d.parent.device_names.find(e); }},
     {"duration", "how long it takes", shapes::duration,
      [](StepDraft& d, const YamlEntry& e) { d.step.duration = read_duration(e); }},
     {"at", "where its device is by its end", shapes::position,
      [](StepDraft& d, const YamlEntry& e) { d.step.at = read_position(e); }},
     {"route", "a recorded way that its device follows in it", shapes::route,
      [](StepDraft& d, const YamlEntry& e) { d.step.route = read_route(e, d.step.at); }},
     {"outage", "the probability of having no network in it", shapes::probability,
      [](StepDraft& d, const YamlEntry& e) { d.outage = read_probability(e); }},
     {"layout", "where a drawing shows it", shapes::position,
      [](StepDraft& d, const YamlEntry& e) { d.step.layout = read_position(e); }},
     {"set", "what it does to the variables as it is entered", shapes::text,
      [](StepDraft& d, const YamlEntry& e) { d.step.set = read_action(e, d.parent.process); }},
     {"move", "the names that lead to another device from its beginning",
      shapes::one_or_more<shapes::move>,
      [](StepDraft& d, const YamlEntry& e) {
        d.step.actions.move = read_moves(e, d.parent.devices);
      }},
     {"retire", "the servers that stop for good as it begins",
      shapes::one_or_more<shapes::retirement>,
      [](StepDraft& d, const YamlEntry& e) {
        d.step.actions.retire = read_retirements(e, d.parent.devices);
      }},
     {"restart", "the programs that are restarted as it begins",
      shapes::one_or_more<shapes::restart>,
      [](StepDraft& d, const YamlEntry& e) {
        d.step.actions.restart = read_restarts(e, d.parent.devices, d.step.device);
      }},
     {"send", "a line for the standard input of a program of its device",
      shapes::one_or_more<shapes::send>,
      [](StepDraft& d, const YamlEntry& e) {
        d.step.actions.send = read_sends(e, d.parent.devices[d.step.device]);
      }},
     {"run", "a command to start on its device, as a list", shapes::list_of<shapes::text>,
      [](StepDraft& d, const YamlEntry& e) { d.step.actions.run = {read_command(e)}; }},
     {"events", "patterns that turn its command's output into events",
      shapes::one_or_more<shapes::pattern>,
      [](StepDraft& d, const YamlEntry& e) { command_of(d.step, e).events = read_patterns(e); }},
     {"may-fail", "whether its command may end with an error", shapes::on_off,
      [](StepDraft& d, const YamlEntry& e) { command_of(d.step, e).may_fail = read_switch(e); }}}};

const KeyTable<TransitionDraft> transition_keys{
    "a transition",
    {{"from", "the step that it leaves", shapes::text,
      [](TransitionDraft& d, const YamlEntry& e) {
        d.transition.from = d.parent.step_names.find(e);
      },
      true},
     {"to", "the step that it leads to", shapes::text,
      [](TransitionDraft& d, const YamlEntry& e) { d.transition.to = d.parent.step_names.find(e); },
      true},
     {"id", "a name that tells it from others between the same steps", shapes::text,
      [](TransitionDraft& d, const YamlEntry& e) { d.transition.id = read_name(e); }},
     {"label", "a note for readers, such as when it is taken", shapes::text,
      [](TransitionDraft& d, const YamlEntry& e) { d.transition.label = read_text(e); }},
     {"when", "the condition on the variables under which it may be taken", shapes::text,
      [](TransitionDraft& d, const YamlEntry& e) {
        d.transition.when = read_guard(e, d.parent.process);
      }},
     {"set", "what it does to the variables", shapes::text,
      [](TransitionDraft& d, const YamlEntry& e) {
        d.transition.set = read_action(e, d.parent.process);
      }},
     {"outage", "the probability of having no network on it", shapes::probability,
      [](TransitionDraft& d, const YamlEntry& e) { d.outage = read_probability(e); }}}};

void read_steps(ProcessDraft& draft, const YamlEntry& entry) {
  const std::vector<YamlEntry>& named = read_named(entry);
  if (named.empty()) reject(entry, "the process has no steps", "write each as 'name: {}'");
  if (named.size() > most_steps)
    reject(entry, fmt::format("{} steps are over the limit of {}", named.size(), most_steps));
  const auto& devices = draft.devices;
  const auto linked = std::find_if(devices.begin(), devices.end(), [](auto& d) { return d.link; });
  const DeviceId usual = linked == devices.end() ? 0 : linked - devices.begin();
  for (const YamlEntry& step : named) {
    StepDraft read{draft, {.name = step.key, .device = usual, .where = step.where}};
    read_keys(step.value, step_keys, read);
    if (step.value.find("duration")) keep_own_duration(read.step);
    read.step.outage = read.outage.value_or(devices[read.step.device].outage.value_or(0));
    read.step.states_outage = read.outage.has_value();
    draft.step_names.add(step.key);
    draft.process.steps.push_back(std::move(read.step));
  }
}

// Chains often share a stretch, so saying the same transition again is no error.
void add_transition(ProcessDraft& draft, Transition transition, std::optional<double> outage) {
  Process& process = draft.process;
  transition.outage = outage.value_or(
      std::min(process.steps[transition.from].outage, process.steps[transition.to].outage));
  const auto [known, fresh] = draft.known_transitions.emplace(
      std::tuple{transition.from, transition.to, transition.id}, process.transitions.size());
  if (fresh) return process.transitions.push_back(std::move(transition));
  const Transition& first = process.transitions[known->second];
  const auto text_of = [](const auto& code) { return code ? code->text : ""; };
  const std::string_view difference = first.outage != transition.outage                 ? "outage"
                                      : text_of(first.when) != text_of(transition.when) ? "'when'"
                                      : text_of(first.set) != text_of(transition.set)   ? "'set'"
                                                                                        : "";
  if (difference.empty()) return;
  throw InputError{
      transition.where,
      fmt::format("the transition {} is also on line {}, with another {}",
                  describe_transition(process, known->second), first.where.line, difference),
      "keep one of them, or give parallel transitions each their own 'id'"};
}

void read_chain(ProcessDraft& draft, const YamlEntry& entry) {
  const std::string chain = read_text(entry);
  if (chain.find("->") == std::string::npos)
    reject(entry, fmt::format("'{}' is no transition", chain), "write it as 'a -> b'");
  Location where = entry.value.where;
  if (entry.value.quoted) ++where.column;
  std::optional<StepId> previous;
  for (std::size_t begin = 0, counted_to = 0; begin <= chain.size();) {
    const std::size_t arrow = std::min(chain.find("->", begin), chain.size());
    const std::string_view name = trimmed(std::string_view{chain}.substr(begin, arrow - begin));
    const std::size_t offset = name.data() - chain.data();
    where.column +=
        static_cast<int>(count_characters(chain.substr(counted_to, offset - counted_to)));
    counted_to = offset;
    if (name.empty()) throw InputError{where, "an arrow lacks a step", "write it as 'a -> b'"};
    const StepId step = draft.step_names.find(std::string{name}, where);
    if (previous)
      add_transition(draft, {.from = *previous, .to = step, .where = where}, std::nullopt);
    previous = step;
    begin = arrow + 2;
  }
}

void read_transitions(ProcessDraft& draft, const YamlEntry& entry) {
  for (const YamlEntry& item : read_list(entry)) {
    if (item.value.kind != YamlNode::Kind::map) {
      read_chain(draft, item);
      continue;
    }
    TransitionDraft read{draft, {.where = item.where}};
    read_keys(item.value, transition_keys, read);
    add_transition(draft, std::move(read.transition), read.outage);
  }
}

const ValueShape chain_shape{[](Schema& schema) { describe_pattern(schema, "->", {"a -> b"}); }};

const KeyTable<ProcessDraft> process_keys{
    "the process",
    {{"variables", "each variable's name and first value", shapes::named<shapes::text>,
      [](ProcessDraft& d, const YamlEntry& e) { d.process.variables = read_variables(e); }},
     {"unmodelled", "what the graph leaves out, so that some paths may be impossible",
      shapes::list_of<shapes::text>,
      [](ProcessDraft& d, const YamlEntry& e) {
        for (const YamlEntry& item : read_list(e)) d.process.unmodelled.push_back(read_name(item));
      }},
     {"steps", "each step's name and settings", shapes::named<shapes::keys_of<step_keys>>,
      read_steps, true},
     {"transitions", "the ways from step to step, such as 'a -> b -> c'",
      shapes::list_of<shapes::either<chain_shape, shapes::keys_of<transition_keys>>>,
      read_transitions},
     {"start", "the name of the first step", shapes::text,
      [](ProcessDraft& d, const YamlEntry& e) { d.process.start = d.step_names.find(e); }, true},
     {"ends", "the steps at which a test case may end", shapes::list_of<shapes::text>,
      [](ProcessDraft& d, const YamlEntry& e) {
        for (const YamlEntry& end : read_list(e)) d.process.ends.push_back(d.step_names.find(end));
      }}}};

void settle_ends(Process& process, const YamlEntry& entry) {
  const bool named = !process.ends.empty();
  std::vector<bool> is_end(process.steps.size(), !named);
  for (const StepId end : process.ends) is_end[end] = true;
  if (!named)
    for (const Transition& transition : process.transitions) is_end[transition.from] = false;
  process.ends.clear();
  for (StepId step = 0; step < is_end.size(); ++step)
    if (is_end[step]) process.ends.push_back(step);

  if (!unfold_without_guards(process).steps.empty()) return;
  const std::string& start = process.steps[process.start].name;
  if (named) {
    throw InputError{entry.value.find("ends")->where,
                     fmt::format("no end can be reached from the start '{}'", start),
                     "add the missing transitions, or name under 'ends' a step that it leads to"};
  }
  throw InputError{
      entry.where,
      fmt::format(
          "no end can be reached from the start '{}': each step that it leads to has a way out",
          start),
      fmt::format("name the steps at which a test case may end, such as 'ends: [{}]'", start)};
}

// An override makes whatever it names, so a misspelt step would otherwise change nothing, silently.
void refuse_stray_overrides(const Process& process) {
  std::vector<bool> used(process.steps.size());
  used[process.start] = true;
  for (const Transition& transition : process.transitions)
    used[transition.from] = used[transition.to] = true;
  Names in_file{"step"};
  for (const Step& step : process.steps)
    if (step.where.line > 0) in_file.add(step.name);
  for (StepId id = 0; id < used.size(); ++id)
    if (!used[id]) in_file.find(process.steps[id].name, process.steps[id].where);
}

}  // namespace

const ValueShape shapes::process = keys_of<process_keys>;

Process read_process(const YamlEntry& entry, const std::vector<Device>& devices) {
  ProcessDraft draft{devices};
  for (const Device& device : devices) draft.device_names.add(declared_name(device));
  read_keys(entry.value, process_keys, draft);
  refuse_stray_overrides(draft.process);
  settle_ends(draft.process, entry);
  return std::move(draft.process);
}

}  // namespace notspot
