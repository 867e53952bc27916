#include "tests/support/scenarios.h"

#include <algorithm>
#include <set>
#include <sstream>

#include "base/text/text.h"
#include "model/scenario_reader.h"

namespace notspot::testing {

Scenario scenario_from(const std::string& yaml, const std::vector<std::string>& overrides) {
  return parse_scenario({"test.yaml", yaml, overrides});
}

std::string sketch(const std::string& transitions) {
  std::vector<std::string> names;
  std::set<std::string> starred;
  const auto note = [&](std::string_view word) {
    word = trimmed(word);
    std::string name{word.substr(0, word.find('*'))};
    if (word.ends_with('*')) starred.insert(name);
    if (std::find(names.begin(), names.end(), name) == names.end()) names.push_back(name);
    return name;
  };
  std::string lines;
  std::istringstream list{transitions};
  for (std::string chain; std::getline(list, chain, ',');) {
    std::size_t arrow = chain.find('>');
    std::string from = note(chain.substr(0, arrow == std::string::npos ? arrow : arrow - 1));
    while (arrow != std::string::npos) {
      const std::size_t next = chain.find('>', arrow + 1);
      const std::string to =
          note(chain.substr(arrow + 1, next == std::string::npos ? next : next - arrow - 2));
      lines.append("    - {from: ").append(from).append(", to: ").append(to);
      lines.append(chain[arrow - 1] == '=' ? ", outage: 0.9}\n" : "}\n");
      from = to;
      arrow = next;
    }
  }
  std::string yaml = "process:\n  start: " + names.front() + "\n  steps:\n";
  for (const std::string& name : names)
    yaml += "    " + name + (starred.contains(name) ? ": {outage: 0.9}\n" : ": {}\n");
  return yaml + "  transitions:\n" + lines;
}

StepId step_named(const Process& process, const std::string& name) {
  for (StepId step = 0; step < process.steps.size(); ++step)
    if (process.steps[step].name == name) return step;
  throw std::invalid_argument{"no step " + name};
}

Path path_of(const Process& process, const std::string& steps) {
  Path path;
  std::istringstream words{steps};
  for (std::string name; words >> name;) {
    const StepId step = step_named(process, name);
    if (!path.steps.empty()) {
      const auto& all = process.transitions;
      const auto taken = std::find_if(all.begin(), all.end(), [&](const Transition& t) {
        return t.from == path.steps.back() && t.to == step;
      });
      if (taken == all.end()) throw std::invalid_argument{"no transition to " + name};
      path.transitions.push_back(taken - all.begin());
    }
    path.steps.push_back(step);
  }
  return path;
}

std::string error_from(const std::function<void()>& action) {
  try {
    action();
  } catch (const InputError& error) {
    return error.what();
  }
  return "no error";
}

}  // namespace notspot::testing
