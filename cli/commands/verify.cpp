#include "cli/commands.h"
#include "cli/suite_arguments.h"

namespace notspot {
namespace {

class VerifyCommand : public Command {
 public:
  void declare(Arguments& arguments) override {
    scenario_.declare(arguments);
    arguments.positional("SUITE", suite_, "The suite, as 'generate -o SUITE.json' saved it");
    arguments.flag("--json", json_, "Print one JSON document");
  }

  ExitStatus run() override {
    const Scenario as_given = scenario_.load();
    const SavedSuite saved = read_saved_suite(suite_);
    const Scenario scenario = scenario_for_suite(as_given, saved, suite_);
    const Zones zones = find_zones(scenario.process, scenario.threshold);
    const SuiteReview review = review_suite(scenario, zones, saved);
    print_review(scenario, zones, review, suite_, json_);
    return review.up_to_date() ? ExitStatus::fine : ExitStatus::failed;
  }

 private:
  ScenarioArguments scenario_;
  std::string suite_;
  bool json_ = false;
};

}  // namespace

CommandInfo verify_command() {
  return {"verify", "Check a saved suite against the model as it is now",
          std::make_unique<VerifyCommand>()};
}

}  // namespace notspot
