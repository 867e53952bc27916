#include <nlohmann/json.hpp>

#include "base/text/text.h"
#include "base/text/units.h"
#include "cli/commands.h"
#include "cli/console.h"
#include "controller/rules/engine.h"
#include "controller/rules/explain.h"
#include "controller/rules/tree_file.h"
#include "controller/trees.h"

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
    arguments.flag("--explain", explain_, "Say how each of its conditions narrows the trials");
    arguments.flag("--json", json_, "Print one JSON document");
  }

  ExitStatus run() override {
    const Rule rule = parse_rule(rule_, argument_locator("RULE", rule_));
    RuleEngine engine{{rule}};
    // Records may yet come, so their usual labels are no slip even where the log lacks them.
    Shape shape;
    shape.at("log") = shape_of_trees().at("log");
    std::vector<std::string> ids;
    read_trees(tests_, "tc", [&](const Tree& trial, const auto& where) {
      ids.push_back(id_of(trial, where));
      engine.add_trial(trial);
      shape.add(trial, true);
    });
    if (log_)
      read_trees(*log_, "log", [&](const Tree& record, const auto&) {
        engine.add_record(record);
        shape.add(record, false);
      });
    if (!ids.empty())
      for (const Diagnostic& warning : lint_rule(rule, shape)) print_warning(warning);

    std::vector<std::string> eligible;
    engine.eligible(0).for_each([&](std::size_t trial) { eligible.push_back(ids[trial]); });
    if (json_) {
      nlohmann::ordered_json document{{"eligible", eligible}, {"trials", ids.size()}};
      if (explain_) document["explanation"] = explain_eligible(engine, 0, rule);
      print_json(document);
    } else {
      std::string lines;
      for (const std::string& id : eligible) lines += printable(id) + "\n";
      print(lines);
      if (explain_) print_note(printable(explain_eligible(engine, 0, rule)));
      print_note(std::to_string(eligible.size()) + " of " + counted(ids.size(), "trial") +
                 " eligible");
    }
    return ExitStatus::fine;
  }

 private:
  std::string rule_;
  std::string tests_;
  std::optional<std::string> log_;
  bool explain_ = false;
  bool json_ = false;
};

}  // namespace

CommandInfo select_command() {
  return {"select", "Try a rule: list the trials that it makes eligible",
          std::make_unique<SelectCommand>()};
}

}  // namespace notspot
