#include <fmt/core.h>
#include <algorithm>
#include <nlohmann/json.hpp>
#include <set>

#include "base/text/text.h"
#include "cli/commands.h"
#include "cli/console.h"
#include "cli/exit_status.h"
#include "controller/outside_judge.h"
#include "history/history_file.h"
#include "history/thinning/thinned_history.h"
#include "importers/look_alikes.h"
#include "model/scenario_reader.h"
#include "report/judgement_report.h"
#include "report/terminal.h"
#include "results/caveat_json.h"
#include "results/outcome.h"

namespace notspot {
namespace {

// Gives --set something to override where there is no scenario.
constexpr std::string_view bare_scenario =
    "process: {start: first, steps: {first: {}, last: {}}, transitions: [first -> last]}\n";

nlohmann::ordered_json problem_document(const Problem& problem, const History& history) {
  auto evidence = nlohmann::ordered_json::array();
  for (const std::size_t event : problem.evidence)
    evidence.push_back(nlohmann::ordered_json::parse(to_json_line(history.at(event))));
  return {{"device", problem.device},
          {"from", to_seconds(problem.from)},
          {"to", to_seconds(problem.to)},
          {"message", problem.message},
          {"evidence", std::move(evidence)}};
}

nlohmann::ordered_json judgement_document(const Outcome& outcome, const Caveats& caveats,
                                          const Judgement& judgement, const History& history) {
  auto checks = nlohmann::ordered_json::object();
  auto findings = nlohmann::ordered_json::object();
  for (const Finding& finding : judgement.findings) {
    const std::string name{to_string(finding.check)};
    checks[name] = to_string(finding.verdict);
    findings[name] = {{"summary", finding.summary}, {"problems", nlohmann::ordered_json::array()}};
    for (const Problem& problem : finding.problems)
      findings[name]["problems"].push_back(problem_document(problem, history));
  }
  return {{"verdict", to_string(outcome.verdict)},
          {"reason", outcome.reason},
          {"checks", std::move(checks)},
          {"findings", std::move(findings)},
          {"remark", judgement.remark},
          {"caveats", caveats},
          {"measurements", judgement.measurements}};
}

class CheckCommand : public Command {
 public:
  void declare(Arguments& arguments) override {
    arguments.positional("HISTORY", history_, "The events of one run, as JSON Lines");
    arguments.option("--scenario", "SCENARIO", scenario_,
                     "Take the checks and their limits from this scenario's 'expect'");
    arguments.repeated_option("--set", "KEY=VALUE", overrides_,
                              "Override a scenario key, such as expect.cache-holds.for=2h");
    arguments.flag("--json", json_, "Print one JSON document");
  }

  ExitStatus run() override {
    const Expectations expect = expectations();
    const ThinnedHistory thinned{history_, expect};
    const History& history = thinned.events();
    warn_about_ending(history);
    warn_about_look_alikes(history);
    Judgement judgement = judge_with_programs(history, expect, history_);
    thinned.amend(judgement);
    const Caveats caveats{judgement, expect};
    for (const Diagnostic& caveat : caveats.warnings()) print_warning(caveat);
    const Outcome outcome = outcome_of_history(judgement, expect);
    if (json_) {
      print_json(judgement_document(outcome, caveats, judgement, history));
      if (outcome.verdict != judgement.verdict) print_note(outcome.reason);
    } else {
      print(judgement_summary(judgement, history, use_colour()) + "\n" +
            Terminal{use_colour()}.verdict_line(outcome.verdict, outcome.reason));
    }
    return exit_status_of(outcome.verdict);
  }

 private:
  Expectations expectations() const {
    if (scenario_) return read_scenario(*scenario_, overrides_).expect;
    return parse_scenario({"--set", std::string{bare_scenario}, overrides_}).expect;
  }

  void warn_about_ending(const History& history) const {
    const auto end = std::ranges::find(history.rbegin(), history.rend(), events::end, &Event::kind);
    if (history.empty())
      print_warning({{history_}, "the history has no events"});
    else if (end == history.rend())
      print_warning(
          {{history_}, "the history has no 'end' event, so it is judged up to its last event"});
    else if (end->t < history.back().t)
      print_warning({{history_}, "the events after 'end' are not judged"});
  }

  // A slip in a name makes a second device, whose link never goes down.
  void warn_about_look_alikes(const History& history) const {
    std::set<std::string_view> names;
    for (const Event& event : history) {
      names.insert(event.device);
      for (const char* field : {"source", "about", "to"})
        names.insert(event.field(field).value_or(""));
    }
    LookAlikes look_alikes;
    for (const std::string_view name : names) {
      if (const auto alike = look_alikes.add(std::string{trimmed(name)})) {
        print_warning(
            {{history_}, fmt::format("'{}' looks like '{}', but is another device", name, *alike)});
      }
    }
  }

  std::string history_;
  std::optional<std::string> scenario_;
  std::vector<std::string> overrides_;
  bool json_ = false;
};

}  // namespace

CommandInfo check_command() {
  return {"check", "Judge a history by the checks", std::make_unique<CheckCommand>()};
}

}  // namespace notspot
