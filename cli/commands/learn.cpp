#include "importers/learn/learn.h"

#include <fmt/core.h>

#include <algorithm>
#include <filesystem>
#include <nlohmann/json.hpp>

#include "base/system/files.h"
#include "base/system/rewrite.h"
#include "base/text/text.h"
#include "cli/commands.h"
#include "cli/console.h"
#include "cli/output_file.h"
#include "cli/sketch_output.h"
#include "cli/table_arguments.h"
#include "importers/labels.h"
#include "importers/learn/guard_breaks.h"
#include "importers/learn/update.h"
#include "importers/learn/zone_changes.h"
#include "model/scenario_reader.h"
#include "report/quoting.h"

namespace notspot {
namespace {

nlohmann::ordered_json evidence_json(const LearnedModel& model) {
  using Json = nlohmann::ordered_json;
  const auto add_outage = [](Json& item, const std::optional<OutageEstimate>& outage) {
    item["outage"] = outage ? Json(outage->share) : Json();
    item["outage_interval"] = outage ? Json{outage->low, outage->high} : Json();
  };
  Json steps = Json::array(), transitions = Json::array();
  for (const LearnedStep& step : model.steps) {
    steps.push_back({{"name", step.name},
                     {"visits", step.visits},
                     {"samples", step.samples},
                     {"starts", step.starts},
                     {"ends", step.ends},
                     {"seconds", step.duration ? Json(to_seconds(*step.duration)) : Json()}});
    add_outage(steps.back(), step.outage);
  }
  for (const LearnedTransition& way : model.transitions) {
    transitions.push_back({{"from", model.steps[way.from].name},
                           {"to", model.steps[way.to].name},
                           {"count", way.count}});
    add_outage(transitions.back(), way.outage);
  }
  return {{"trips", model.trips}, {"steps", steps}, {"transitions", transitions}};
}

std::string evidence_table(const LearnedModel& model) {
  constexpr std::size_t most_rows = 40;
  static constexpr std::string_view row = "  {:>6}  {:>12}  {:>6}  {:<14}  {}\n";
  std::string text = fmt::format("Learned from {}:\n", counted(model.trips, "trip")) +
                     fmt::format(row, "visits", "duration", "outage", "95% interval", "step");
  for (std::size_t i = 0; i < std::min(model.steps.size(), most_rows); ++i) {
    const LearnedStep& step = model.steps[i];
    const std::optional<OutageEstimate>& outage = step.outage;
    text += fmt::format(
        row, step.visits, step.duration ? format_duration(*step.duration) : "unknown",
        outage ? fmt::format("{:.3f}", outage->share) : "",
        outage ? fmt::format("{:.3f} to {:.3f}", outage->low, outage->high) : "", step.name);
  }
  if (model.steps.size() > most_rows)
    text += fmt::format("  and {} more\n", model.steps.size() - most_rows);
  return text;
}

std::string changes_listing(const ScenarioUpdate& update, const std::vector<ZoneChange>& changes) {
  constexpr std::size_t most = 12;
  std::string text;
  const auto list = [&](const char* heading, const std::vector<std::string>& names) {
    if (!names.empty()) text += fmt::format("{}: {}\n", heading, abridged(names, most));
  };
  list("New steps", update.added_steps);
  list("New transitions", update.added_transitions);
  list("Steps kept, but not seen", update.unseen_steps);
  list("Transitions kept, but not seen", update.unseen_transitions);
  if (changes.empty()) return text + "No zone changed.\n";
  text += counted(changes.size(), "zone") + " changed:\n";
  for (const ZoneChange& change : changes) {
    text += fmt::format("  {:<7}  {}", change.kind(),
                        abridged(change.after.empty() ? change.before : change.after, most));
    if (change.before == change.after)
      text += " (other pairs of entry and exit)";
    else if (change.kind() == "changed")
      text += fmt::format(" (was {})", abridged(change.before, most));
    text += '\n';
  }
  return text;
}

class LearnCommand : public Command {
 public:
  void declare(Arguments& arguments) override {
    arguments.positionals("LOG", logs_, "Histories, result folders or CSV event logs");
    arguments.required_option("-o,--out", "SCENARIO", out_, "The scenario to write");
    arguments.flag("--update", update_, "Refresh that scenario, and say which zones changed");
    arguments.option("--start", "STEP", endpoints_.start, "Where test cases start");
    arguments.option("--ends", "STEP,...", endpoints_.ends, "Where test cases may end");
    table_.declare(arguments);
    arguments.flag("--json", json_, "Print one JSON document");
  }

  ExitStatus run() override {
    claim_output({"-o", out_, logs_, json_});
    if (update_ && (endpoints_.start || endpoints_.ends)) {
      throw InputError{
          {"--update"}, "an update keeps the scenario's start and ends", "change them in the file"};
    }
    update_ ? refresh() : write_afresh();
    return ExitStatus::fine;
  }

 private:
  LearnedModel learn(const NamedTransitions& raised = {}) {
    data_.table = table_.options();
    for (const std::string& log : logs_) read_field_data(log, data_);
    return learn_model(data_, raised);
  }

  // Forgetting --update must not cost anyone a scenario that they wrote.
  void protect_scenario() const {
    std::error_code ignored;
    if (!std::filesystem::is_regular_file(out_, ignored)) return;
    const std::string text = read_bytes(out_);
    if (text.starts_with(fmt::format("# {}", learned_heading)) ||
        text.find("process:") == text.npos)
      return;
    throw InputError{{out_},
                     "this scenario exists, and was not learned",
                     "refresh it with --update, or give -o another name"};
  }

  void write_afresh() {
    protect_scenario();
    const LearnedModel model = learn();
    Sketch sketch = sketch_of(model);
    sketch.name = one_line(std::filesystem::path{out_}.stem().string());
    if (sketch.name.empty()) sketch.name = "learned";
    if (!endpoints_.ends) warn_of_stops(model, data_.warnings);
    const EndpointCandidates candidates =
        settle_endpoints(sketch, endpoint_clues(model), endpoints_, out_, data_.warnings);
    const Scenario scenario = save_scenario(out_, scenario_yaml(sketch));
    report(scenario, model, candidates, nlohmann::ordered_json::object(),
           fmt::format("Next: {} zones {}\n", program_name(), shell_path(out_)));
  }

  void refresh() {
    const Scenario before = read_scenario(out_);
    const LearnedModel model = learn(raised_transitions(before.process));
    const ScenarioUpdate update = update_scenario(before, model, data_.warnings);
    const Scenario after = parse_scenario({out_, update.text});
    warn_of_broken_guards(after.process, data_);
    const std::vector<ZoneChange> changes = zone_changes(before, after);
    if (update.text != before.source.text) rewrite_text_file(out_, update.text);

    nlohmann::ordered_json zones = nlohmann::ordered_json::array();
    for (const ZoneChange& change : changes)
      zones.push_back(
          {{"change", change.kind()}, {"before", change.before}, {"after", change.after}});
    report(after, model, {},
           {{"zones_changed", zones},
            {"added_steps", update.added_steps},
            {"added_transitions", update.added_transitions},
            {"unseen_steps", update.unseen_steps},
            {"unseen_transitions", update.unseen_transitions}},
           changes_listing(update, changes));
  }

  void report(const Scenario& scenario, const LearnedModel& model,
              const EndpointCandidates& candidates, const nlohmann::ordered_json& further,
              const std::string& closing) {
    warn_of_doubts(model, scenario.threshold, data_.warnings);
    for (const Diagnostic& warning : data_.warnings) print_warning(warning);
    if (!json_) return print(evidence_table(model) + scenario_summary(scenario) + closing);
    nlohmann::ordered_json document;
    add_scenario_json(document, scenario, candidates, data_.warnings);
    document.update(further);
    document["seen"] = evidence_json(model);
    print_json(document);
  }

  std::vector<std::string> logs_;
  std::string out_;
  EndpointOptions endpoints_;
  TableArguments table_;
  FieldData data_;
  bool update_ = false;
  bool json_ = false;
};

}  // namespace

CommandInfo learn_command() {
  return {"learn", "Make or refresh a scenario from field data", std::make_unique<LearnCommand>()};
}

}  // namespace notspot
