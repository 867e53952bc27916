#include "controller/trees.h"

#include <fmt/core.h>

namespace notspot {
namespace {

void add_each(Tree& parent, const std::string& label, const std::vector<std::string>& texts) {
  for (const std::string& text : texts) parent.add(label, text);
}

}  // namespace

Tree trial_tree(const Process& process, const Trial& trial, const TrialFacts& facts) {
  Tree tree{"tc"};
  tree.add("id", trial.name);
  tree.add("test", trial.test.id);
  add_each(tree, "step", step_names(process, trial.test.path.steps));
  for (const auto& [crossing, length] : facts.crossings) {
    Tree& node = tree.add("crossing");
    node.add("zone", std::to_string(crossing.zone + 1));
    node.add("entry", process.steps[crossing.pair.entry].name);
    node.add("exit", process.steps[crossing.pair.exit].name);
    node.add("length", format_seconds(length));
  }
  add_each(tree.add("coverage"), "item", facts.items);

  // As text, "as-modelled" would be greater than any number: so it has no <outage>.
  Tree& variation = tree.add("variation");
  variation.add("name", to_string(trial.variation));
  for (const VariationPart& part : variation_parts(trial.variation))
    variation.add(std::string{part.key}, part.value);

  Tree& cost = tree.add("cost");
  cost.add("steps", std::to_string(trial.test.path.steps.size()));
  cost.add("seconds", format_seconds(facts.length));
  return tree;
}

Tree record_tree(const Record& record, const std::vector<std::string>& related_names) {
  Tree tree{"log"};
  tree.add("number", std::to_string(record.number));
  tree.add("name", record.name);
  tree.add("verdict", std::string{to_string(record.judgement.verdict)});
  tree.add("faultdetection", std::to_string(failed_checks(record)));
  add_each(tree.add("path"), "event", record.path);

  Tree& coverage = tree.add("coverage");
  add_each(coverage, "item", record.covered);
  add_each(coverage, "item", record.reported);
  coverage.add("percent", fmt::format("{:.6f}", record.percent));
  for (const std::string kind : {"line", "branch"}) {
    const auto& measured = record.judgement.measurements;
    if (const auto percent = measured.find(kind + "-coverage"); percent != measured.end())
      coverage.add(kind, fmt::format("{:.6f}", percent->second));
  }

  Tree& time = tree.add("time");
  time.add("execution", format_seconds(record.execution));
  time.add("response", format_seconds(record.response));

  tree.add("rule", record.rule);
  add_each(tree.add("relatedtestcases"), "name", related_names);

  Tree& checks = tree.add("checks");
  for (const Finding& finding : record.judgement.findings)
    checks.add(std::string{to_string(finding.check)}, std::string{to_string(finding.verdict)});
  return tree;
}

}  // namespace notspot
