#include "model/field/survey.h"

#include <fmt/core.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "base/system/rewrite.h"
#include "base/text/text.h"
#include "cli/commands.h"
#include "cli/console.h"
#include "cli/output_file.h"
#include "cli/scenario_arguments.h"
#include "model/field/surveyed_copy.h"
#include "model/scenario_reader.h"
#include "report/quoting.h"

namespace notspot {
namespace {

std::string surveyed_percent(double share) {
  return fmt::format("{:.1f}%", 100 * rounded_outage(share));
}

std::string survey_listing(const Scenario& scenario, const std::vector<SurveyedStep>& surveyed) {
  const std::vector<Step>& steps = scenario.process.steps;
  std::size_t width = 4;
  for (const SurveyedStep& one : surveyed)
    width = std::max(width, count_characters(steps[one.step].name));
  std::string text =
      fmt::format("{}: the share of each step that is out of reach\n\n", printable(scenario.name));
  text += fmt::format("{:<{}}  {:>6}  {:>8}\n", "step", width, "was", "measured");
  for (const SurveyedStep& one : surveyed) {
    const Step& step = steps[one.step];
    text += fmt::format("{:<{}}  {:>6}  {:>8}", step.name, width, surveyed_percent(step.outage),
                        surveyed_percent(one.outage));
    if (rounded_outage(one.outage) > scenario.threshold) text += "  limited";
    if (surveyed_percent(one.least) != surveyed_percent(one.most)) {
      text += fmt::format("  ({} to {} over {} passes)", surveyed_percent(one.least),
                          surveyed_percent(one.most), one.passes);
    }
    text += '\n';
  }
  return text;
}

nlohmann::ordered_json survey_json(const Scenario& scenario,
                                   const std::vector<SurveyedStep>& surveyed) {
  nlohmann::ordered_json steps = nlohmann::ordered_json::array();
  for (const SurveyedStep& one : surveyed) {
    const Step& step = scenario.process.steps[one.step];
    steps.push_back({{"name", step.name},
                     {"device", declared_name(scenario.devices[step.device])},
                     {"outage", rounded_outage(one.outage)},
                     {"least", rounded_outage(one.least)},
                     {"most", rounded_outage(one.most)},
                     {"passes", one.passes},
                     {"was", step.outage}});
  }
  return {{"name", scenario.name}, {"steps", std::move(steps)}};
}

class SurveyCommand final : public Command {
 public:
  void declare(Arguments& arguments) override {
    scenario_.declare(arguments);
    arguments.option("-o,--output", "FILE", output_,
                     "Write a copy of the scenario with the measured outages");
    arguments.flag("--json", json_, "Print one JSON document");
  }

  ExitStatus run() override {
    const Scenario scenario = scenario_.load();
    if (output_) claim_output({"-o", *output_, files_read_for(scenario), json_});
    const std::vector<SurveyedStep> surveyed = survey(scenario);
    if (surveyed.empty()) {
      throw InputError{{scenario.source.file},
                       "no step has a device with a radio, so there is nothing to survey",
                       "give a device 'link: wifi', 'link: lte' or 'link: lr-wpan'"};
    }
    if (output_) write_copy(scenario, surveyed);
    warn_of_uniformity(surveyed);
    if (json_) {
      nlohmann::ordered_json document = survey_json(scenario, surveyed);
      if (output_) document["output"] = valid_utf8(*output_);
      print_json(document);
    } else {
      print(survey_listing(scenario, surveyed));
      print(output_ ? fmt::format("\nWrote {}. Next: {} run {}\n", printable(*output_),
                                  program_name(), shell_path(*output_))
                    : "\nTo write these into a copy of the scenario, add -o FILE.\n");
    }
    return ExitStatus::fine;
  }

 private:
  void write_copy(const Scenario& scenario, const std::vector<SurveyedStep>& surveyed) const {
    const ScenarioSource& source = scenario.source;
    const std::string text = surveyed_copy(scenario, surveyed, *output_);
    parse_scenario({*output_, text});
    rewrite_text_file(*output_, text, source.file);
    if (!source.overrides.empty())
      print_warning({{*output_}, "the copy does not hold the overrides that it was measured with"});
    if (!scenario.programs.files.empty() && !in_same_folder(source.file, *output_)) {
      print_warning(
          {{*output_},
           "its 'files' are relative to it, and it is in another folder than the scenario",
           "move it beside the scenario"});
    }
  }

  static void warn_of_uniformity(const std::vector<SurveyedStep>& surveyed) {
    if (std::ranges::all_of(surveyed, [](const SurveyedStep& one) { return one.outage == 1; }))
      print_warning({{}, "no step is ever within reach", "check the places of the 'stations'"});
    if (std::ranges::all_of(surveyed, [](const SurveyedStep& one) { return one.outage == 0; }))
      print_warning({{}, "no step is ever out of reach", "walls and tunnels go under 'obstacles'"});
  }

  ScenarioArguments scenario_;
  std::optional<std::string> output_;
  bool json_ = false;
};

}  // namespace

CommandInfo survey_command() {
  return {"survey", "Measure each step's outage from the stations and obstacles",
          std::make_unique<SurveyCommand>()};
}

}  // namespace notspot
