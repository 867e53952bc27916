#include <fmt/core.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "base/text/text.h"
#include "cli/check_argument.h"
#include "cli/commands.h"
#include "cli/console.h"
#include "cli/explanations.h"
#include "cli/run_json.h"
#include "controller/rules/engine.h"
#include "controller/rules/tree_file.h"
#include "model/keys/values.h"
#include "results/result_folder.h"

namespace notspot {
namespace {

const std::vector<std::string> verdict_words{"pass", "fail", "inconc", "none", "error"};

using LogRows = std::vector<std::vector<std::string>>;

std::string aligned_rows(const LogRows& rows) {
  std::vector<std::size_t> widths(rows.front().size());
  for (const auto& row : rows)
    for (std::size_t i = 0; i < row.size(); ++i)
      widths[i] = std::max(widths[i], count_characters(printable(row[i])));
  std::string text;
  for (const auto& row : rows) {
    std::string line;
    for (std::size_t i = 0; i < row.size(); ++i)
      line += fmt::format("{:<{}}  ", printable(row[i]), widths[i]);
    text += line.substr(0, line.find_last_not_of(' ') + 1) + "\n";
  }
  return text;
}

std::vector<std::string> failed_check_names(const Record& record) {
  std::vector<std::string> names;
  for (const Finding& finding : record.judgement.findings)
    if (finding.verdict == Verdict::fail) names.emplace_back(to_string(finding.check));
  return names;
}

class LogCommand final : public Command {
 public:
  void declare(Arguments& arguments) override {
    arguments.positional("DIR", folder_, "A result folder that 'run' wrote");
    arguments.option("--where", "RULE", where_,
                     "Only those that satisfy a rule, such as 'log/nearness/* > 0.8'");
    arguments.option("--verdict", "V", verdict_, "Only the records with this verdict");
    arguments.offer(verdict_words);
    arguments.option("--failed", "CHECK", failed_, "Only the records in which this check failed");
    arguments.offer(check_names());
    arguments.flag("--trials", trials_, "List the trials in place of the records");
    arguments.flag("--explain", explain_,
                   "Say why each was picked, and why earlier rules had none");
    arguments.flag("--xml", xml_, "Print the trees that rules see, as 'select' reads them");
    arguments.flag("--no-related", no_related_,
                   "Leave relatedtestcases, which can be long, out of the XML");
    arguments.flag("--json", json_, "Print one JSON document");
  }

  ExitStatus run() override {
    if (xml_ && (json_ || explain_))
      throw InputError{{"--xml"}, "this does not go with --json or --explain", "leave one out"};
    if (trials_ && (verdict_ || failed_ || explain_))
      throw InputError{{"--trials"},
                       "--verdict, --failed and --explain are about records",
                       "choose trials with --where"};
    results_ = load_results(folder_);
    const Scenario& scenario = results_.scenario;
    if (trials_ || where_)
      facts_ = facts_of(results_, find_zones(scenario.process, scenario.threshold));

    const std::size_t all = trials_ ? results_.trials.size() : results_.records.size();
    chosen_.fill(all, true);
    if (where_) chosen_ = satisfying(*where_);
    if (trials_) {
      print_trials();
    } else {
      apply_shorthands();
      print_records();
    }
    if (!json_ && !xml_)
      print_note(
          fmt::format("{} of {}", chosen_.count(), counted(all, trials_ ? "trial" : "record")));
    return ExitStatus::fine;
  }

 private:
  IndexSet satisfying(const std::string& text) const {
    const SubRules sub_rules = sub_rules_of(results_.scenario);
    const Rule rule = parse_rule(text, argument_locator("--where", text),
                                 {&sub_rules, {}, trials_ ? Judged::trials : Judged::records});
    for (const Diagnostic& warning : lint_rule(rule, shape_of(results_, facts_)))
      print_warning(warning);
    RuleEngine engine{{rule}};
    const auto wanted = [&](std::string_view label) { return engine.looks_at(label); };
    const CampaignTrees trees{results_};
    for (std::size_t trial = 0; trial < facts_.size(); ++trial)
      engine.add_trial(trees.of(results_.trials[trial], facts_[trial], wanted));
    for_each_record_tree(results_, wanted,
                         [&](const Record&, const Tree& tree) { engine.add_record(tree); });
    return engine.eligible(0);
  }

  void apply_shorthands() {
    if (verdict_) read_one_of(option_entry("--verdict", *verdict_), verdict_words);
    Expectations of_all = results_.scenario.expect;
    for (const Scenario& other : results_.further)
      for (const auto& property : other.expect.properties) of_all.properties.push_back(property);
    if (failed_) read_check_option("--failed", *failed_, of_all);
    for (const Record& record : results_.records)
      if ((verdict_ && to_string(record.judgement.verdict) != *verdict_) ||
          (failed_ && std::ranges::count(failed_check_names(record), *failed_) == 0))
        chosen_.set(record.number - 1, false);
  }

  void print_trials() const {
    const CampaignTrees trees{results_};
    if (xml_) {
      print("<tests>\n");
      chosen_.for_each([&](std::size_t trial) {
        print(tree_xml(trees.of(results_.trials[trial], facts_[trial])) + "\n");
      });
      return print("</tests>\n");
    }
    std::vector<std::size_t> runs(results_.trials.size());
    for (const Record& record : results_.records) ++runs[record.trial];
    LogRows rows{{"name", "runs", "time", "steps"}};
    auto list = nlohmann::ordered_json::array();
    chosen_.for_each([&](std::size_t position) {
      const Trial& trial = results_.trials[position];
      const auto steps = step_names(scenario_of(results_, trial).process, trial.test.path.steps);
      const Duration length = facts_[position].length;
      rows.push_back({trial.name, std::to_string(runs[position]), format_duration(length),
                      abridged(steps, 8)});
      list.push_back({{"name", trial.name},
                      {"runs", runs[position]},
                      {"seconds", to_seconds(length)},
                      {"steps", steps}});
    });
    json_ ? print_json({{"trials", std::move(list)}}) : print(aligned_rows(rows));
  }

  void print_records() const {
    const auto is_chosen = [&](const Record& record) {
      return chosen_.contains(record.number - 1);
    };
    if (xml_) {
      print("<records>\n");
      for_each_record_tree(
          results_,
          [&](std::string_view label) { return !no_related_ || label != "relatedtestcases"; },
          [&](const Record& record, const Tree& tree) {
            if (is_chosen(record)) print(tree_xml(tree) + "\n");
          });
      return print("</records>\n");
    }
    std::vector<Explanation> explanations;
    if (explain_) explanations = explain_campaign(results_, is_chosen);
    if (explain_ && !json_) return print(explanations_text(explanations));

    LogRows rows{{"run", "name", "verdict", "time", "rule", "failed"}};
    auto runs = nlohmann::ordered_json::array();
    for (const Record& record : results_.records) {
      if (!is_chosen(record)) continue;
      if (json_) {
        runs.push_back(run_json(results_, record));
        runs.back()["seconds"] = to_seconds(record.execution);
        runs.back()["measurements"] = record.judgement.measurements;
      } else {
        rows.push_back({std::to_string(record.number), record.name,
                        std::string{to_string(record.judgement.verdict)},
                        format_duration(record.execution), record.rule,
                        joined(failed_check_names(record))});
      }
    }
    if (!json_) return print(aligned_rows(rows));
    nlohmann::ordered_json document{{"ending", to_string(results_.ending)},
                                    {"records", results_.records.size()},
                                    {"runs", std::move(runs)}};
    add_explanations(document, explanations);
    print_json(document);
  }

  std::string folder_;
  std::optional<std::string> where_;
  std::optional<std::string> verdict_;
  std::optional<std::string> failed_;
  bool trials_ = false;
  bool explain_ = false;
  bool xml_ = false;
  bool no_related_ = false;
  bool json_ = false;

  CampaignResults results_;
  std::vector<TrialFacts> facts_;
  IndexSet chosen_;
};

}  // namespace

CommandInfo log_command() {
  return {"log", "List, filter, explain and export a campaign's records and trials",
          std::make_unique<LogCommand>()};
}

}  // namespace notspot
