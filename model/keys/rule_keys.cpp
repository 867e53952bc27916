#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "base/text/text.h"
#include "model/keys/key_table.h"
#include "model/keys/program_keys.h"
#include "model/keys/sections.h"
#include "model/keys/values.h"
#include "model/variation_text.h"

namespace notspot {
namespace {

Located<std::string> read_rule_text(const YamlEntry& entry) {
  Located<std::string> text{read_text(entry), entry.value.where};
  if (entry.value.quoted) ++text.where.column;
  return text;
}

void read_rule_name(RuleSpec& rule, const YamlEntry& entry) { rule.name = read_name(entry); }

void read_condition(RuleSpec& rule, const YamlEntry& entry) {
  if (!rule.select.value.empty()) reject(entry, "this rule has two conditions", "keep one");
  rule.select = read_rule_text(entry);
}

const ValueShape pick_shape{[](Schema& schema) {
  describe_pattern(schema, R"(^\s*(first|random|cheapest|max|min)\b)",
                   {"first", "random", "cheapest"});
}};
const ValueShape shipped_pack_shape{[](Schema& schema) { describe_reference(schema, "pack"); }};
const ValueShape pack_file_shape{
    [](Schema& schema) { describe_pattern(schema, R"(/|\.ya?ml$)", {"rules.yaml"}); }};

// The values depend on the scenario, and so are read when a campaign is planned.
void read_derive(RuleSpec& rule, const YamlEntry& entry) {
  const char* example = "such as {outage: x2}, {drop: [reset, no-route]} or simpler";
  DeriveSpec& derive = rule.derive.emplace(DeriveSpec{.where = entry.value.where});
  derive.simpler = entry.value.kind == YamlNode::Kind::scalar && entry.value.text == "simpler";
  if (derive.simpler) return;
  const std::vector<std::string> keys = vary_key_names();
  for (const YamlEntry& change : read_one_or_more(entry)) {
    if (change.value.entries.empty()) reject(change, "this changes no key of 'vary'", example);
    for (const YamlEntry& key : change.value.entries) {
      if (std::ranges::count(keys, key.key) == 0)
        throw InputError{key.where, fmt::format("'vary' has no key '{}'", printable(key.key)),
                         suggestion(key.key, keys)};
      if (read_one_or_more(key).empty()) reject(key, fmt::format("'{}' lists nothing", key.key));
    }
    derive.changes.push_back(change.value);
  }
  if (derive.changes.empty()) reject(entry, "'derive' lists nothing", example);
}

const Choices<DeriveSpec::Take> takes{{"first", DeriveSpec::Take::first},
                                      {"unseen", DeriveSpec::Take::unseen},
                                      {"random", DeriveSpec::Take::random},
                                      {"most-pairs", DeriveSpec::Take::most_pairs}};

void read_take(RuleSpec& rule, const YamlEntry& entry) {
  if (!rule.derive || rule.derive->simpler)
    reject(entry, "'take' chooses among the values of 'derive', and this rule has none",
           "to choose among eligible trials, write 'pick'");
  rule.derive->take = read_choice(entry, takes);
}

const ValueShape simpler_shape{[](Schema& schema) { describe_words(schema, {"simpler"}); }};
const ValueShape change_shape = shapes::named<shapes::anything>;

const KeyTable<RuleSpec> rule_keys{
    "a rule",
    {{"name", "what the log calls it", shapes::text, read_rule_name},
     {"select", "the condition that a trial must meet", shapes::text, read_condition, true},
     {"pick", "which eligible trial runs: first, random, cheapest, max REF or min REF",
      shapes::list_of<pick_shape>,
      [](RuleSpec& rule, const YamlEntry& e) {
        for (const YamlEntry& item : read_list(e)) rule.pick.push_back(read_rule_text(item));
      }},
     {"max-uses", "how often it may pick", shapes::whole<1, 1'000'000'000>,
      [](RuleSpec& rule, const YamlEntry& e) { rule.max_uses = read_integer(e); }},
     {"derive", "the keys of 'vary' to change in the picked trial, which makes a new one",
      shapes::either<simpler_shape, change_shape, shapes::list_of<change_shape>>, read_derive},
     {"take", "which combination of those values is made", shapes::one_of<takes>, read_take},
     // Never read: these make the item one of the kinds below. They are here for the hints.
     {"stop-when", "the condition that ends the campaign", shapes::text, read_condition},
     {"define", "the name of a sub-rule", shapes::text, read_rule_name}}};

const KeyTable<RuleSpec> stop_keys{
    "a rule that stops",
    {{"name", "what explanations call it", shapes::text, read_rule_name},
     {"stop-when", "the condition that ends the campaign", shapes::text, read_condition},
     {"stop when", "the same as stop-when", shapes::text, read_condition}}};

const ValueShape stop_shape{[](Schema& schema) {
  describe_keys(schema, keys_in(stop_keys), {});
  require_any_key(schema, {"stop-when", "stop when"});
}};

const KeyTable<RuleSpec> definition_keys{
    "a sub-rule",
    {{"define", "its name, which rules write after a '$'", shapes::text, read_rule_name, true},
     {"as", "what it stands for", shapes::text, read_condition, true}}};

RuleSpec read_rule(const YamlEntry& item, std::size_t position) {
  const YamlNode& node = item.value;
  RuleSpec rule{.name = fmt::format("rule {}", position)};
  if (node.kind == YamlNode::Kind::scalar) {
    rule.kind = RuleSpec::Kind::pack;
    rule.name = read_name(item);
    rule.select = {rule.name, node.where};
  } else if (node.find("define")) {
    rule.kind = RuleSpec::Kind::definition;
    read_keys(node, definition_keys, rule);
  } else if (node.find("stop-when") || node.find("stop when")) {
    rule.kind = RuleSpec::Kind::stop;
    read_keys(node, stop_keys, rule);
  } else {
    read_keys(node, rule_keys, rule);
  }
  return rule;
}

}  // namespace

const ValueShape shapes::rule = either<shipped_pack_shape, pack_file_shape, keys_of<rule_keys>,
                                       stop_shape, keys_of<definition_keys>>;

std::vector<RuleSpec> read_rules(const YamlEntry& entry) {
  std::vector<RuleSpec> rules;
  std::set<std::pair<RuleSpec::Kind, std::string>> names;
  for (const YamlEntry& item : read_list(entry)) {
    RuleSpec rule = read_rule(item, rules.size() + 1);
    if (!names.emplace(rule.kind, rule.name).second) {
      if (rule.kind == RuleSpec::Kind::pack)
        reject(item, fmt::format("the pack '{}' is in the list twice", rule.name), "remove one");
      reject(item, fmt::format("two rules are named '{}'", rule.name),
             "the log must tell them apart");
    }
    rules.push_back(std::move(rule));
  }
  return rules;
}

}  // namespace notspot
