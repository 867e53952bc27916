#include "editor/mentions.h"

#include <algorithm>
#include <map>
#include <set>

#include "base/formats/csv_writer.h"
#include "base/text/text.h"
#include "controller/rules/rule.h"
#include "editor/outline.h"

namespace notspot::editor {
namespace {

class Renaming {
 public:
  Renaming(YamlEditor& yaml, const std::string& step, const std::string& name)
      : yaml_{yaml}, step_{step}, name_{name} {}

  void in_faults() {
    const std::size_t count = node_under(under("app"), "faults").items.size();
    for (const char* key : {"entry", "exit", "step"}) {
      follow({"app", "faults", key});
      for (std::size_t i = 0; i < count; ++i) follow({"app", "faults", i, key});
    }
  }

  void in_properties() {
    const YamlNode properties = under("properties");
    for (const YamlEntry& property : properties.entries) {
      for (const YamlEntry& selector : property.value.entries) {
        const bool of_step = text_under(selector.value, "event") == "step";
        follow({"properties", property.key, selector.key, of_step ? "name" : "step"});
      }
    }
  }

  void in_rules() {
    const std::vector<YamlNode> rules = under("rules").items;
    SubRules sub_rules;
    for (const YamlNode& rule : rules)
      if (rule.find("define"))
        sub_rules[text_under(rule, "define")] = {text_under(rule, "as"), nowhere};
    for (std::size_t i = 0; i < rules.size(); ++i) {
      for (const char* key : {"select", "as", "stop-when", "stop when"}) {
        const std::string before = text_under(rules[i], key);
        if (const std::string after = renamed_rule(before, sub_rules); after != before)
          yaml_.set({"rules", i, key}, yaml_scalar(trimmed(after)));
      }
    }
  }

 private:
  static Location nowhere(std::size_t /*offset*/) { return {}; }

  const YamlNode& under(std::string_view key) const { return node_under(*yaml_.find({}), key); }

  void follow(const YamlPath& path) {
    const YamlNode* mention = yaml_.find(path);
    if (mention && mention->text == step_) yaml_.set(path, yaml_scalar(name_));
  }

  // A verdict or a test case may be called as a step is, so the path decides.
  std::string renamed_constant(const Term& term) const {
    static const std::set<std::string_view> step_labels{"step", "entry", "exit", "event",
                                                        any_label};
    const std::string& constant = term.right.constant;
    if (term.left.path.empty() || term.left.aggregate != Aggregate::none) return constant;
    const std::string& label = term.left.path.back().label;
    if (label != "item") return constant == step_ && step_labels.contains(label) ? name_ : constant;
    const std::size_t names = constant.find(' ') + 1;
    return constant.substr(0, names) + renamed_in_arrows(constant.substr(names), step_, name_);
  }

  std::string renamed_rule(std::string text, const SubRules& sub_rules) const {
    Rule rule;
    try {
      rule = parse_rule(text, nowhere, {&sub_rules});
    } catch (const InputError&) {
      return text;
    }
    std::map<std::pair<std::size_t, std::size_t>, std::string, std::greater<>> from_the_end;
    for (const Term& term : rule.terms) {
      if (term.kind != Term::Kind::comparison || term.right.kind != Operand::Kind::constant)
        continue;
      const Span& span = term.right.spans.front();
      if (const std::string now = renamed_constant(term);
          span.text == 0 && now != term.right.constant)
        from_the_end[{span.begin, span.end - span.begin}] = in_double_quotes(now);
    }
    for (const auto& [span, constant] : from_the_end)
      text.replace(span.first, span.second, constant);
    return text;
  }

  YamlEditor& yaml_;
  const std::string& step_;
  const std::string& name_;
};

}  // namespace

void rename_mentions(YamlEditor& yaml, const std::string& step, const std::string& name) {
  Renaming renaming{yaml, step, name};
  renaming.in_faults();
  renaming.in_properties();
  renaming.in_rules();
}

std::string renamed_in_arrows(const std::string& arrows, const std::string& step,
                              const std::string& name) {
  constexpr std::string_view arrow = " -> ";
  std::vector<std::string> names;
  for (std::size_t begin = 0; begin <= arrows.size();) {
    const std::size_t end = std::min(arrows.find(arrow, begin), arrows.size());
    std::string& piece = names.emplace_back(arrows.substr(begin, end - begin));
    if (piece == step || (begin > 0 && piece.starts_with(step + " (")))
      piece.replace(0, step.size(), name);
    begin = end + arrow.size();
  }
  return joined(names, arrow);
}

}  // namespace notspot::editor
