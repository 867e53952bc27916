#include <fmt/core.h>

#include <set>

#include "model/keys/key_table.h"
#include "model/keys/sections.h"
#include "model/keys/values.h"

namespace notspot {
namespace {

const KeyTable<RuleSpec> rule_keys{
    "a rule",
    {{"name", "what the log calls it",
      [](RuleSpec& rule, const YamlEntry& e) { rule.name = read_name(e); }},
     {"select", "the condition that a trial must meet",
      [](RuleSpec& rule, const YamlEntry& e) {
        rule.select = {read_text(e), e.value.where};
        if (e.value.quoted) ++rule.select.where.column;
      },
      true},
     {"max-uses", "how often it may pick", [](RuleSpec& rule, const YamlEntry& e) {
        rule.max_uses = read_integer(e, 1, 1'000'000'000);
      }}}};

}  // namespace

std::vector<RuleSpec> read_rules(const YamlEntry& entry) {
  std::vector<RuleSpec> rules;
  std::set<std::string> names;
  for (const YamlEntry& item : read_list(entry)) {
    RuleSpec rule{.name = fmt::format("rule {}", rules.size() + 1)};
    read_keys(item.value, rule_keys, rule);
    if (!names.insert(rule.name).second)
      reject(item, fmt::format("two rules are named '{}'", rule.name),
             "the log must tell them apart");
    rules.push_back(std::move(rule));
  }
  return rules;
}

}  // namespace notspot
