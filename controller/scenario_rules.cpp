#include "controller/scenario_rules.h"

#include <fmt/core.h>

#include <algorithm>
#include <memory>
#include <set>

#include "base/system/files.h"
#include "base/text/text.h"
#include "controller/derive/recipe.h"
#include "controller/packs.h"
#include "controller/rules/lexer.h"
#include "model/keys/key_table.h"
#include "model/keys/sections.h"
#include "model/keys/values.h"
#include "model/written_suite.h"

namespace notspot {
namespace {

constexpr std::size_t rule_count_limit = 10'000;
constexpr std::size_t derived_values_limit = 200'000;
constexpr const char* default_pack = "default";

// The items of one `rules` list. Sub-rules are known throughout it, and nowhere else.
struct RuleList {
  std::vector<RuleSpec> specs;
  std::shared_ptr<const ScenarioSource> source;
  std::string prefix;  // Of its rules' names.
  bool shipped = false;
  DefaultRules default_rules = DefaultRules::hunting;
};

const KeyTable<RuleList> pack_keys{
    "a pack",
    {{"notspot", "the format's version", shapes::whole<1, scenario_format>,
      [](RuleList&, const YamlEntry& e) { read_integer(e); }},
     {"rules", "its rules", shapes::list_of<shapes::rule>,
      [](RuleList& pack, const YamlEntry& e) { pack.specs = read_rules(e); }, true}}};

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

RuleText text_in(const RuleList& list, const Located<std::string>& text) {
  return {text.value, [text, source = list.source](std::size_t offset) {
            return locate_in_source(text, offset, *source);
          }};
}

SubRules sub_rules_in(const RuleList& list) {
  SubRules sub_rules;
  for (const RuleSpec& spec : list.specs) {
    if (spec.kind != RuleSpec::Kind::definition) continue;
    if (!is_sub_rule_name(spec.name))
      throw InputError{spec.select.where,
                       fmt::format("a sub-rule cannot be named '{}'", printable(spec.name)),
                       "use one word, with no '$', such as not-run"};
    sub_rules.emplace(spec.name, text_in(list, spec.select));
  }
  return sub_rules;
}

Rule parse_spec(const RuleSpec& spec, const RuleList& list, const SubRules& sub_rules) {
  RuleContext context{&sub_rules};
  for (const auto& pick : spec.pick) context.pick.push_back(text_in(list, pick));
  try {
    return parse_rule(spec.select.value, text_in(list, spec.select).locate, context);
  } catch (const InputError& error) {
    Diagnostic diagnostic = error.diagnostic();
    diagnostic.message = "in rule '" + printable(spec.name) + "': " + diagnostic.message;
    throw InputError{diagnostic};
  }
}

bool names_a_file(const std::string& pack) {
  return pack.find('/') != std::string::npos || pack.ends_with(".yaml") || pack.ends_with(".yml");
}

RuleList read_pack(const RuleSpec& use, const RuleList& list) {
  namespace fs = std::filesystem;
  const ScenarioSource& scenario = *list.source;
  const bool as_it_was =
      use.name == default_pack && list.default_rules == DefaultRules::cover_first;
  RuleList pack{.prefix = fs::path{use.name}.stem().string() + ": "};
  ScenarioSource source;
  if (names_a_file(use.name)) {
    source.file = fs::path{scenario.file}.parent_path() / use.name;
    if (std::error_code error; !fs::is_regular_file(source.file, error))
      throw InputError{use.select.where,
                       fmt::format("there is no file '{}'", printable(source.file)),
                       "a pack's file is relative to the scenario"};
    source.text = read_text_file(source.file);
  } else if (const auto found = shipped_packs().find(as_it_was ? "cover-first" : use.name);
             found != shipped_packs().end()) {
    source = {"pack " + use.name, std::string{found->second}};
    pack.shipped = true;
    if (use.name == default_pack) pack.prefix.clear();
  } else {
    std::vector<std::string> names;
    for (const auto& [name, text] : shipped_packs()) names.push_back(name);
    throw InputError{use.select.where, fmt::format("unknown pack '{}'", printable(use.name)),
                     use.name.find_first_of(" {=") == std::string::npos
                         ? suggestion(use.name, names)
                         : "a rule of your own is written as {select: \"...\"}"};
  }
  read_keys(parse_yaml(source.text, source.file), pack_keys, pack);
  for (const RuleSpec& spec : pack.specs)
    if (spec.kind == RuleSpec::Kind::pack)
      throw InputError{spec.select.where, "a pack cannot name another",
                       "list both in the scenario"};
  pack.source = std::make_shared<ScenarioSource>(std::move(source));
  return pack;
}

void add_rules(std::vector<PlanningRule>& rules, std::set<std::string>& names,
               const RuleList& list) {
  const SubRules sub_rules = sub_rules_in(list);
  // These go first, so that a slip in one is reported under its own name.
  for (const RuleSpec& spec : list.specs)
    if (spec.kind == RuleSpec::Kind::definition) parse_spec(spec, list, sub_rules);
  for (const RuleSpec& spec : list.specs) {
    if (spec.kind == RuleSpec::Kind::pack) add_rules(rules, names, read_pack(spec, list));
    if (spec.kind == RuleSpec::Kind::pack || spec.kind == RuleSpec::Kind::definition) continue;
    const std::string name = list.prefix + spec.name;
    if (!names.insert(name).second)
      throw InputError{spec.select.where, fmt::format("two rules are named '{}'", printable(name)),
                       "the log must tell them apart"};
    if (rules.size() == rule_count_limit)
      throw InputError{spec.select.where, fmt::format("there are over {} rules", rule_count_limit)};
    rules.push_back({name, parse_spec(spec, list, sub_rules), spec.max_uses,
                     spec.kind == RuleSpec::Kind::stop, list.shipped, spec.derive});
  }
}

RuleList list_of(const Scenario& scenario) {
  return {scenario.rules, std::make_shared<ScenarioSource>(scenario.source)};
}

std::vector<PlanningRule> rules_with(const Scenario& scenario, DefaultRules default_rules) {
  RuleList list = list_of(scenario);
  // Written testcases build on each other, so their order is kept.
  list.default_rules = written_suite_of(scenario) ? DefaultRules::cover_first : default_rules;
  const auto picks = [](const RuleSpec& spec) {
    return spec.kind == RuleSpec::Kind::select || spec.kind == RuleSpec::Kind::pack;
  };
  if (std::ranges::none_of(list.specs, picks))
    list.specs.push_back({.name = default_pack, .kind = RuleSpec::Kind::pack});
  std::vector<PlanningRule> rules;
  std::set<std::string> names;
  add_rules(rules, names, list);
  return rules;
}

}  // namespace

std::vector<PlanningRule> rules_of(const Scenario& scenario) {
  std::vector<PlanningRule> rules = rules_with(scenario, DefaultRules::hunting);
  std::size_t values = 0;
  for (const PlanningRule& rule : rules) {
    if (!rule.derive) continue;
    values += settings_in(read_recipe(*rule.derive, scenario)).size();
    if (values > derived_values_limit)
      throw InputError{rule.derive->where,
                       fmt::format("the rules together are over the limit of {} values to derive",
                                   derived_values_limit),
                       "each packet of a range counts"};
  }
  return rules;
}

std::vector<PlanningRule> rules_of(const CampaignResults& results) {
  return rules_with(results.scenario, results.default_rules);
}

bool any_derives(const std::vector<PlanningRule>& rules) {
  return std::ranges::any_of(rules,
                             [](const PlanningRule& rule) { return rule.derive.has_value(); });
}

SubRules sub_rules_of(const Scenario& scenario) { return sub_rules_in(list_of(scenario)); }

std::vector<Diagnostic> lint_rules(const std::vector<PlanningRule>& rules, const Shape& trees) {
  std::vector<Diagnostic> warnings;
  std::set<std::string> said;  // Several rules may use one sub-rule.
  for (const PlanningRule& rule : rules) {
    if (rule.shipped) continue;
    for (Diagnostic& warning : lint_rule(rule.select, trees)) {
      if (!said.insert(to_string(warning)).second) continue;
      warning.message = "in rule '" + printable(rule.name) + "': " + warning.message;
      warnings.push_back(std::move(warning));
    }
  }
  return warnings;
}

}  // namespace notspot
