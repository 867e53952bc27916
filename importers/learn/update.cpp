#include "importers/learn/update.h"

#include <fmt/core.h>

#include <algorithm>
#include <map>

#include "base/text/text.h"
#include "base/yaml/yaml_edit.h"
#include "model/scenario_reader.h"

namespace notspot {
namespace {

using StepPair = std::pair<std::string, std::string>;

StepPair named_ends(const Process& process, const Transition& transition) {
  return {process.steps[transition.from].name, process.steps[transition.to].name};
}

std::vector<std::string> chain_steps(std::string_view chain) {
  std::vector<std::string> names;
  for (std::size_t begin = 0; begin <= chain.size();) {
    const std::size_t arrow = std::min(chain.find("->", begin), chain.size());
    names.emplace_back(trimmed(chain.substr(begin, arrow - begin)));
    begin = arrow + 2;
  }
  return names;
}

struct Evidence {
  std::string comment;
  bool is_new = false;
};

// Replaces older counts, and gives new lines theirs. The user's own lines and comments stay bare.
std::string with_evidence(std::string_view text, const std::multimap<int, Evidence>& by_line) {
  const std::string mark = fmt::format("  # {}", evidence_mark);
  std::string result;
  for (int number = 1; !text.empty(); ++number) {
    const std::string_view line = text.substr(0, text.find('\n'));
    const std::string_view line_end = text.substr(line.size(), 1);
    text.remove_prefix(line.size() + line_end.size());
    const std::string_view code = line.substr(0, line.find(mark));
    const auto evidence = by_line.find(number);
    if (by_line.count(number) == 1 &&
        (code.size() < line.size() || (evidence->second.is_new && code.find(" #") == code.npos)))
      result.append(code).append("  # ").append(evidence->second.comment);
    else
      result.append(line);
    result.append(line_end);
  }
  return result;
}

class Updater {
 public:
  Updater(const Scenario& scenario, const LearnedModel& model, std::vector<Diagnostic>& warnings)
      : scenario_{scenario},
        process_{scenario.process},
        model_{model},
        warnings_{warnings},
        editor_{scenario.source.text, scenario.source.file} {
    for (const LearnedStep& step : model.steps) {
      sketch_.steps.push_back(sketch_of(step));
      seen_steps_[step.name] = &step;
    }
    for (const LearnedTransition& way : model.transitions)
      seen_ways_[{model.steps[way.from].name, model.steps[way.to].name}] = &way;
    for (const Step& step : process_.steps) old_steps_[step.name] = &step;
    for (const Transition& way : process_.transitions) ++old_ways_[named_ends(process_, way)];
  }

  ScenarioUpdate run() {
    for (const Step& step : process_.steps) refresh(step);
    if (update_.unseen_steps.size() == process_.steps.size()) {
      throw InputError{{scenario_.source.file},
                       "the logs show none of the scenario's steps",
                       fmt::format("they have steps such as '{}'; names must be the same",
                                   model_.steps.front().name)};
    }
    for (const LearnedStep& step : model_.steps)
      if (!old_steps_.contains(step.name)) add(step);
    update_transitions();
    update_ends();
    const std::string text = editor_.text();
    update_.text = with_evidence(text, evidence_by_line(text));
    return std::move(update_);
  }

 private:
  void refresh(const Step& step) {
    if (!seen_steps_.contains(step.name)) return update_.unseen_steps.push_back(step.name);
    const LearnedStep& seen = *seen_steps_[step.name];
    if (seen.duration && seen.duration != step.duration)
      editor_.set({"process", "steps", step.name, "duration"}, duration_token(*seen.duration));
    if (!seen.outage || seen.outage->share == step.outage) return;
    if (scenario_.devices[step.device].link) {
      editor_.set({"process", "steps", step.name, "outage"}, fmt::format("{}", seen.outage->share));
    } else if (seen.outage->share > 0) {
      warnings_.push_back(
          {step.where, fmt::format("'{}' was offline for {} of its time, but its device has no "
                                   "link to lose, so its outage was left as it is",
                                   step.name, seen.outage->share)});
    }
  }

  void add(const LearnedStep& seen) {
    SketchStep step = sketch_of(seen);
    const auto& devices = scenario_.devices;
    const auto device = std::ranges::find(devices, seen.device, &Device::name);
    if (device == devices.end() && !seen.device.empty()) {
      warnings_.push_back({{scenario_.source.file},
                           fmt::format("there is no device '{}', so '{}' has the default one",
                                       seen.device, seen.name)});
    }
    step.device = device == devices.end() ? "" : declared_name(*device);
    editor_.set({"process", "steps", step.name}, step_yaml(step));
    update_.added_steps.push_back(step.name);
  }

  void update_transitions() {
    for (TransitionId id = 0; id < process_.transitions.size(); ++id) {
      const Transition& old = process_.transitions[id];
      const StepPair ends = named_ends(process_, old);
      const auto seen = seen_ways_.find(ends);
      if (seen == seen_ways_.end()) {
        update_.unseen_transitions.push_back(describe_transition(process_, id));
      } else if (seen->second->outage && seen->second->outage->share != old.outage) {
        if (old_ways_[ends] == 1) {
          set_outage(ends, *seen->second);
        } else {
          warnings_.push_back(
              {old.where, fmt::format("logs do not tell parallel transitions apart, "
                                      "so {} keeps its outage",
                                      describe_transition(process_, id))});
        }
      }
    }
    for (const LearnedTransition& way : model_.transitions) {
      const StepPair ends{model_.steps[way.from].name, model_.steps[way.to].name};
      if (old_ways_.contains(ends)) continue;
      transition_list();
      editor_.append(transitions_path_, transition_yaml(sketch_, sketch_of(way)));
      update_.added_transitions.push_back(ends.first + " -> " + ends.second);
    }
  }

  // A lone scalar counts as a list of one, and must become a real one to grow.
  const YamlNode* transition_list() {
    const YamlNode* list = editor_.find(transitions_path_);
    if (list && list->kind == YamlNode::Kind::scalar)
      editor_.set(transitions_path_, "[" + yaml_scalar(list->text) + "]");
    return editor_.find(transitions_path_);
  }

  // Within a chain, the transition is first cut out of it.
  void set_outage(const StepPair& ends, const LearnedTransition& way) {
    for (std::size_t i = transition_list()->items.size(); i-- > 0;) {
      const YamlNode item = editor_.find(transitions_path_)->items[i];
      if (item.kind == YamlNode::Kind::map) {
        if (StepPair{item.find("from")->text, item.find("to")->text} != ends) continue;
        editor_.set({"process", "transitions", i, "outage"}, fmt::format("{}", way.outage->share));

        continue;
      }
      std::vector<std::vector<std::string>> pieces(1);
      for (const std::string& name : chain_steps(item.text)) {
        if (!pieces.back().empty() && StepPair{pieces.back().back(), name} == ends)
          pieces.emplace_back();
        pieces.back().push_back(name);
      }
      if (pieces.size() == 1) continue;
      std::vector<std::string> items;
      for (const std::vector<std::string>& piece : pieces) {
        if (piece.size() > 1) items.push_back(yaml_scalar(joined(piece, " -> ")));
        if (&piece == pieces.data()) items.push_back(transition_yaml(sketch_, sketch_of(way)));
      }
      editor_.set({"process", "transitions", i}, items[0]);
      for (std::size_t n = 1; n < items.size(); ++n)
        editor_.insert(transitions_path_, i + n, items[n]);
    }
  }

  // The ends stay ends even if they gain a way out. A trip that stops at a known step may just have
  // been cut short, so only new steps become ends.
  void update_ends() {
    std::vector<std::string> ends = step_names(process_, process_.ends);
    const std::set<std::string> old_ends{ends.begin(), ends.end()};
    std::vector<std::string> stops, starts;
    for (const LearnedStep& step : model_.steps) {
      if (step.ends > 0 && !old_ends.contains(step.name))
        (old_steps_.contains(step.name) ? stops : ends).push_back(step.name);
      if (step.starts > 0 && step.name != process_.steps[process_.start].name)
        starts.push_back(step.name);
    }
    const auto warn = [&](const std::vector<std::string>& names, const char* verb,
                          const char* key) {
      if (names.empty()) return;
      warnings_.push_back({{scenario_.source.file},
                           fmt::format("some trips {} at {}, but '{}' was left as it is", verb,
                                       quoted_names(names, 10), key)});
    };
    warn(starts, "begin", "start");
    warn(stops, "stop", "ends");
    const bool gains_way_out = std::any_of(seen_ways_.begin(), seen_ways_.end(), [&](auto& way) {
      return old_ends.contains(way.first.first) && !old_ways_.contains(way.first);
    });
    const YamlPath path{"process", "ends"};
    const YamlNode* listed = editor_.find(path);
    if (listed && !listed->items.empty()) {
      for (std::size_t i = old_ends.size(); i < ends.size(); ++i)
        editor_.append(path, yaml_scalar(ends[i]));
    } else if (ends.size() > old_ends.size() ||
               (gains_way_out && (!listed || listed->text.empty()))) {
      for (std::string& end : ends) end = yaml_scalar(end);
      editor_.set(path, "[" + joined(ends) + "]");
    }
  }

  std::multimap<int, Evidence> evidence_by_line(const std::string& text) {
    const Process now = parse_scenario({scenario_.source.file, text}).process;

    const std::string unseen = fmt::format("{}never in the latest logs", evidence_mark);
    std::multimap<int, Evidence> comments;
    for (const Step& step : now.steps) {
      const auto seen = seen_steps_.find(step.name);
      comments.emplace(
          step.where.line,
          Evidence{seen == seen_steps_.end() ? unseen : sketch_of(*seen->second).comment,
                   !old_steps_.contains(step.name)});
    }
    for (const Transition& way : now.transitions) {
      const auto seen = seen_ways_.find(named_ends(now, way));
      comments.emplace(
          way.where.line,
          Evidence{seen == seen_ways_.end() ? unseen : sketch_of(*seen->second).comment,
                   !old_ways_.contains(named_ends(now, way))});
    }
    return comments;
  }

  const Scenario& scenario_;
  const Process& process_;
  const LearnedModel& model_;
  std::vector<Diagnostic>& warnings_;
  YamlEditor editor_;
  const YamlPath transitions_path_{"process", "transitions"};
  Sketch sketch_;
  std::map<std::string, const LearnedStep*> seen_steps_;
  std::map<StepPair, const LearnedTransition*> seen_ways_;
  std::map<std::string, const Step*> old_steps_;
  std::map<StepPair, std::size_t> old_ways_;
  ScenarioUpdate update_;
};

}  // namespace

NamedTransitions raised_transitions(const Process& process) {
  NamedTransitions raised;
  for (const Transition& transition : process.transitions)
    if (transition.outage > process.steps[transition.to].outage)
      raised.insert(named_ends(process, transition));
  return raised;
}

ScenarioUpdate update_scenario(const Scenario& scenario, const LearnedModel& model,
                               std::vector<Diagnostic>& warnings) {
  return Updater{scenario, model, warnings}.run();
}

}  // namespace notspot
