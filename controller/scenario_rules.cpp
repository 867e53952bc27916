#include "controller/scenario_rules.h"

#include <algorithm>

#include "model/text.h"

namespace notspot {
namespace {

// The suite covers the criterion, so running each test case once does. A run that ends in an error
// covers nothing, and its test case is tried again in its next variation.
std::vector<RuleSpec> default_rules() {
  const std::string not_run = "not (tc/id = {log}:log/name)";
  const std::string covering = "{tc/id = {log/coverage/item}:log/name}";
  const std::string failing = "{tc/id = {log/verdict = \"fail\"}:log/name}";
  return {
      {"cover first", {not_run + " and not (tc/test = " + covering + ":tc/test)"}},
      {"same path as a failure", {not_run + " and tc/test = " + failing + ":tc/test"}},
      {"same zone as a failure",
       {not_run + " and tc/crossing/zone = " + failing + ":tc/crossing/zone"}},
      {"not run yet", {not_run}},
  };
}

std::size_t offset_in(std::string_view source, const Location& place) {
  std::size_t offset = 0;
  for (int line = 1; line < place.line; ++line)
    offset = std::min(source.find('\n', offset), source.size() - 1) + 1;
  const auto continues = [](char byte) { return (byte & 0xc0) == 0x80; };
  for (int column = 1; column < place.column && offset < source.size(); ++column) do
      ++offset;
    while (offset < source.size() && continues(source[offset]));
  return offset;
}

// YAML folds lines, drops indentation and resolves escapes, but keeps a rule's other characters in
// order. So the place of one is found by following them all through the source.
Location locate_in_source(const Located<std::string>& rule, std::size_t offset,
                          const ScenarioSource& source) {
  const std::string_view text = rule.value;
  Location unfolded = location_after(rule.where, text.substr(0, offset));
  if (rule.where.file != source.file || rule.where.line == 0) return unfolded;

  const std::size_t start = offset_in(source.text, rule.where);
  std::size_t next = start;
  for (std::size_t i = 0; i <= offset && i < text.size(); ++i) {
    if (std::string_view{" \t\r\n"}.find(text[i]) != std::string_view::npos) continue;
    const std::size_t found = source.text.find(text[i], next);
    if (found == std::string::npos) return unfolded;
    next = i == offset ? found : found + 1;
  }
  return location_after(rule.where, std::string_view{source.text}.substr(start, next - start));
}

Rule parse_spec(const RuleSpec& spec, const ScenarioSource& source) {
  try {
    return parse_rule(spec.select.value, [&](std::size_t offset) {
      return locate_in_source(spec.select, offset, source);
    });
  } catch (const InputError& error) {
    Diagnostic diagnostic = error.diagnostic();
    diagnostic.message = "in rule '" + printable(spec.name) + "': " + diagnostic.message;
    throw InputError{diagnostic};
  }
}

}  // namespace

std::vector<PlanningRule> rules_of(const Scenario& scenario) {
  std::vector<PlanningRule> rules;
  for (const RuleSpec& spec : scenario.rules.empty() ? default_rules() : scenario.rules)
    rules.push_back({spec.name, parse_spec(spec, scenario.source), spec.max_uses});
  return rules;
}

}  // namespace notspot
