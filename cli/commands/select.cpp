#include <nlohmann/json.hpp>

#include "cli/commands.h"
#include "cli/console.h"
#include "controller/rules/engine.h"
#include "controller/rules/tree_file.h"
#include "model/text.h"
#include "model/units.h"

namespace notspot {
namespace {

std::string id_of(const Tree& trial, const std::function<Location()>& where) {
  for (const Tree& child : trial.children)
    if (child.label == "id" && child.children.empty()) return std::string{trimmed(child.text)};
  throw InputError{where(), "this trial has no <id>", "name it, as in <tc><id>T1</id></tc>"};
}

class SelectCommand final : public Command {
 public:
  void declare(Arguments& arguments) override {
    arguments.positional("RULE", rule_, "A rule, such as 'not (tc/id = {log}:log/name)'");
    arguments.required_option("--tests", "XML", tests_, "The trials: <tc> trees in one element");
    arguments.option("--log", "XML", log_, "The records so far: <log> trees in one element");
    arguments.flag("--json", json_, "Print one JSON document");
  }

  ExitStatus run() override {
    RuleEngine engine{{parse_rule(rule_, [&](std::size_t offset) {
      return location_after({"RULE", 1, 1}, std::string_view{rule_}.substr(0, offset));
    })}};
    std::vector<std::string> ids;
    read_trees(tests_, "tc", [&](const Tree& trial, const auto& where) {
      ids.push_back(id_of(trial, where));
      engine.add_trial(trial);
    });
    if (log_)
      read_trees(*log_, "log", [&](const Tree& record, const auto&) { engine.add_record(record); });

    std::vector<std::string> eligible;
    engine.eligible(0).for_each([&](std::size_t trial) { eligible.push_back(ids[trial]); });
    if (json_) {
      print_json({{"eligible", eligible}, {"trials", ids.size()}});
    } else {
      std::string lines;
      for (const std::string& id : eligible) lines += printable(id) + "\n";
      print(lines);
      print_note(std::to_string(eligible.size()) + " of " + counted(ids.size(), "trial") +
                 " eligible");
    }
    return ExitStatus::fine;
  }

 private:
  std::string rule_;
  std::string tests_;
  std::optional<std::string> log_;
  bool json_ = false;
};

}  // namespace

CommandInfo select_command() {
  return {"select", "Try a rule: list the trials that it makes eligible",
          std::make_unique<SelectCommand>()};
}

}  // namespace notspot
