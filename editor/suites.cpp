#include "editor/suites.h"

#include <fmt/core.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "base/text/text.h"
#include "editor/mentions.h"
#include "editor/suite_files.h"
#include "model/keys/sections.h"
#include "model/keys/values.h"
#include "model/scenario_reader.h"
#include "report/process_graph.h"
#include "report/suite_listing.h"
#include "report/zones_listing.h"

namespace notspot::editor {

// Each suite goes to the page with every change.
constexpr std::size_t most_suite_steps = 200'000;

std::string basis_of(const Scenario& scenario) {
  const Process& process = scenario.process;
  std::string basis =
      fmt::format("{} {} {} {} {} {}\n", scenario.threshold, to_string(criteria_of(scenario)),
                  to_string(scenario.generator.cost), scenario.generator.max_length.value_or(0),
                  scenario.generator.walk_steps.value_or(0), process.start);
  const bool timed = scenario.generator.cost == SuiteCost::duration;
  const auto text_of = [](const auto& code) { return code ? code->text : ""; };
  for (const guards::Variable& variable : process.variables)
    basis += fmt::format("{} {}\n", variable.name, guards::to_string(variable.initial));
  for (const Step& step : process.steps)
    basis += fmt::format("{} {} {} {}\n", step.name, step.outage, timed ? step.duration.count() : 0,
                         text_of(step.set));
  for (const Transition& t : process.transitions)
    basis += fmt::format("{} {} {} {}\n{}\n{}\n", t.from, t.to, t.outage, t.id, text_of(t.when),
                         text_of(t.set));
  for (const StepId end : process.ends) basis += fmt::format("{} ", end);
  return basis;
}

void fix_criteria(HeldSuite& suite, const Criteria& criteria) {
  suite.criterion = criteria.front();
  suite.more_criteria.assign(criteria.begin() + 1, criteria.end());
}

void refuse_oversize(const SavedSuite& suite) {
  std::size_t steps = 0;
  for (const SavedTest& test : suite.tests) steps += test.steps.size();
  if (steps <= most_suite_steps) return;
  throw InputError{{},
                   fmt::format("the suite's {} steps are over the editor's limit of {}", steps,
                               most_suite_steps),
                   "choose each-border-once, or use 'notspot generate'"};
}

namespace {

void search(const Scenario& scenario, const Zones& zones, const GenerateOptions& options,
            HeldSuite& suite) {
  const Process& process = scenario.process;
  suite.made = generate_suite(scenario, zones, options);
  if (suite.made.tests.empty() && suite.made.too_long.empty())
    throw InputError{{}, explain_no_goals(scenario, zones)};
  suite.basis = basis_of(scenario);
  suite.saved.tests.clear();
  for (const TestCase& test : suite.made.tests) {
    SavedTest saved{test.id, step_names(process, test.path.steps)};
    for (const TransitionId id : test.path.transitions)
      saved.transitions.push_back(transition_name(process, id));
    for (const Crossing& crossing : crossings_of(test.path, zones))
      saved.crossings.emplace_back(crossing.first + 1, crossing.last + 1);
    suite.saved.tests.push_back(std::move(saved));
  }
  refuse_oversize(suite.saved);
}

// The suite as it stands on the model now. Nothing is known of its bound once the model differs.
Suite present_suite(const Scenario& scenario, const Zones& zones, const HeldSuite& held) {
  if (held.basis == basis_of(scenario)) return held.made;
  Suite suite{.criterion = scenario.criterion,
              .threshold = scenario.threshold,
              .algorithm = held.made.algorithm,
              .tests = valid_tests(scenario, zones, held),
              .more_criteria = scenario.more_criteria};
  suite.total_cost = static_cast<std::int64_t>(count_steps(suite.tests));
  suite.kept = suite.tests.size();
  return suite;
}

void follow_edit(SavedTest& test, const Json& edit) {
  const auto text = [&](const char* key) { return edit.at(key).get<std::string>(); };
  const bool of_step = edit.at("kind") == "rename-step";
  for (std::size_t i = 0; i < test.transitions.size(); ++i) {
    std::string& name = test.transitions[i];
    const std::string arrow = test.steps[i] + " -> " + test.steps[i + 1];
    const auto name_for = [&](const std::string& id) { return id.empty() ? arrow : id; };
    if (of_step && name == arrow) name = renamed_in_arrows(arrow, text("step"), text("name"));
    if (!of_step && arrow == text("from") + " -> " + text("to") && name == name_for(text("id")))
      name = name_for(text("value"));
  }
  if (of_step) std::ranges::replace(test.steps, text("step"), text("name"));
}

}  // namespace

std::shared_ptr<const HeldSuite> following_edits(const std::shared_ptr<const HeldSuite>& suite,
                                                 const Json& edits) {
  std::shared_ptr<HeldSuite> renamed;
  for (const Json& edit : edits) {
    const Json& kind = edit.at("kind");
    if (kind != "rename-step" && (kind != "set-transition" || edit.at("key") != "id")) continue;
    if (!renamed) renamed = std::make_shared<HeldSuite>(*suite);
    for (SavedTest& test : renamed->saved.tests) follow_edit(test, edit);
  }
  if (!renamed) return suite;
  renamed->text = suite_file_text(*renamed);
  return renamed->text == suite_file_text(*suite) ? suite : renamed;
}

Scenario scenario_for(Scenario scenario, const HeldSuite& suite) {
  scenario.criterion = suite.criterion.value_or(scenario.criterion);
  if (suite.criterion) scenario.more_criteria = suite.more_criteria;
  scenario.threshold = suite.threshold.value_or(scenario.threshold);
  scenario.source.overrides = suite.saved.overrides;
  const auto of_generator = [](const std::string& key) {
    return trimmed(key).starts_with("generator");
  };
  if (std::ranges::any_of(suite.saved.overrides, of_generator))
    scenario.generator = parse_scenario(scenario.source).generator;
  return scenario;
}

HeldSuite make_suite(const Scenario& scenario, const SuiteOrder& order, Seed seed) {
  HeldSuite suite{.title = order.algorithm};
  fix_criteria(suite, read_criteria(option_entry("criterion", order.criterion)));
  suite.saved.overrides = {"criterion=" + order.criterion};
  Scenario chosen = scenario_for(scenario, suite);
  const YamlEntry algorithm = option_entry("algorithm", order.algorithm);
  chosen.generator.algorithm =
      read_generator({.value = {.kind = YamlNode::Kind::map, .entries = {algorithm}}}).algorithm;
  search(chosen, find_zones(chosen.process, chosen.threshold),
         {.seed = seed, .should_stop = order.should_stop}, suite);
  return suite;
}

HeldSuite renew_suite(const Scenario& scenario, const HeldSuite& old,
                      const std::function<bool()>& should_stop, Seed seed) {
  HeldSuite suite = old;
  Scenario chosen = scenario_for(scenario, suite);
  for (const Algorithm algorithm :
       {Algorithm::spc, Algorithm::aco, Algorithm::epp, Algorithm::exact, Algorithm::portfolio})
    if (to_string(algorithm) == old.made.algorithm) chosen.generator.algorithm = algorithm;
  const Zones zones = find_zones(chosen.process, chosen.threshold);
  const SuiteReview review = review_suite(chosen, zones, old.saved);
  search(chosen, zones,
         {.seed = seed,
          .keep = review.valid_tests(),
          .retired_ids = review.obsolete_ids(),
          .should_stop = should_stop},
         suite);
  return suite;
}

HeldSuite open_suite(const Scenario& scenario, const std::string& name,
                     const std::string& content) {
  HeldSuite suite = suite_from_file(name, content);
  suite.title = name;
  if (suite.made.algorithm.empty()) suite.made.algorithm = to_string(scenario.generator.algorithm);
  return suite;
}

std::vector<TestCase> valid_tests(const Scenario& scenario, const Zones& zones,
                                  const HeldSuite& suite, const std::string& only) {
  std::vector<TestCase> tests;
  for (const ReviewedTest& test : review_suite(scenario, zones, suite.saved).tests) {
    if (!only.empty() && test.id != only) continue;
    if (!test.path)
      throw InputError{
          {}, fmt::format("{} is obsolete: {}", test.id, test.reason), "renew the suite"};
    tests.push_back({test.id, *test.path});
  }
  if (tests.empty()) throw InputError{{}, "there is no such test case"};
  return tests;
}

Json suite_json(const std::optional<Scenario>& scenario, const HeldSuite& suite) {
  Json tests = Json::array();
  for (const SavedTest& test : suite.saved.tests)
    tests.push_back(
        {{"id", test.id}, {"steps", test.steps}, {"transitions", Json::array()}, {"obsolete", ""}});
  Json described{{"title", suite.title}};
  if (scenario) {
    const Scenario own = scenario_for(*scenario, suite);
    described["title"] =
        to_string(criteria_of(own)) + (suite.title.empty() ? "" : ", " + suite.title);
    const Zones zones = find_zones(own.process, own.threshold);
    const SuiteReview review = review_suite(own, zones, suite.saved);
    for (std::size_t i = 0; i < review.tests.size(); ++i) {
      const ReviewedTest& test = review.tests[i];
      tests[i]["obsolete"] = test.reason;
      if (test.path) tests[i]["transitions"] = test.path->transitions;
    }
    const std::vector<CoverageItem>& missing = review.coverage.missing;
    described["review"] = {{"covered", review.coverage.covered.size()},
                           {"missing", missing.size()},
                           {"examples", abridged(missing, 3)},
                           {"threshold", own.threshold},
                           {"minimal", suite.basis == basis_of(own) && suite.made.optimal()}};
  }
  described["tests"] = std::move(tests);
  return described;
}

std::string export_suite(const Scenario& scenario, const HeldSuite& suite,
                         const std::string& format, const std::string& test) {
  const Scenario own = scenario_for(scenario, suite);
  const Zones zones = find_zones(own.process, own.threshold);
  if (format == "dot" || format == "svg") {
    const Path path = valid_tests(own, zones, suite, test).front().path;
    if (format == "dot") return process_dot(own.process, zones, path);
    const Drawing drawing = process_svg(own.process, zones, path);
    if (drawing.svg.empty()) throw InputError{{}, drawing.why_not};
    return drawing.svg;
  }
  using Writer = void (*)(const SuiteView&, const TextSink&);
  const Choices<Writer> writers{{"json", write_suite_json},
                                {"csv", write_suite_csv},
                                {"xml", write_suite_xml},
                                {"txt", write_suite_text}};
  const Suite present = present_suite(own, zones, suite);
  std::string content;
  read_choice(option_entry("format", format), writers)(
      view_of(own, zones, present), [&](std::string_view piece) { content += piece; });
  return content;
}

}  // namespace notspot::editor
