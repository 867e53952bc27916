#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <optional>
#include <utility>

#include "base/text/text.h"
#include "controller/rules/lexer.h"
#include "controller/rules/rule.h"

namespace notspot {
namespace {

// In the order of the enumerations.
constexpr std::array<std::string_view, 6> comparison_signs{"<", "<=", "=", "!=", ">=", ">"};
const std::vector<std::string> function_names{"count", "min", "max"};

// What the parsers of a rule, of its sub-rules and of its preferences share.
struct Draft {
  const SubRules& sub_rules;
  Rule rule;
  // By name, and by whether it stands in braces. No value while it is being read.
  std::map<std::pair<std::string, bool>, std::optional<TermId>> expanded;
  std::size_t depth = 0;
};

std::optional<std::size_t> position_in(std::string_view digits) {
  std::size_t value = 0;
  const auto [end, error] = std::from_chars(digits.begin(), digits.end(), value);
  if (error != std::errc{} || end != digits.end() || value == 0 || value + 1 == 0) return {};
  return value;
}

class Parser {
 public:
  Parser(Draft& draft, const RuleText& source, bool in_braces)
      : draft_{draft}, source_{source}, text_{draft.rule.texts.size()}, in_braces_{in_braces} {
    if (source.text.size() > rule_length_limit)
      fail(0, fmt::format("the rule is over {} bytes long", rule_length_limit));
    tokens_ = split_into_tokens(source.text, source.locate);
    draft.rule.texts.push_back(source);
  }

  TermId whole() {
    if (next().kind == Token::Kind::end)
      fail(0, "the rule is empty", "the rule 'tc' selects every trial");
    const TermId term = implication();
    if (next().kind != Token::Kind::end) expected("'and', 'or', '=>' or the end of the rule");
    return term;
  }

  Preference preference() {
    Preference chosen;
    if (accept("random")) {
      chosen.kind = Preference::Kind::random;
    } else if (accept("cheapest")) {
      chosen = {Preference::Kind::least, {.path = {{"tc"}, {"cost"}, {"seconds"}}}};
    } else if (at("max") || at("min")) {
      chosen.kind = at("max") ? Preference::Kind::greatest : Preference::Kind::least;
      const bool enclosed = tokens_[position_ + 1].text == "(";
      if (!enclosed) ++position_;
      const std::size_t begin = next().offset;
      chosen.measure = operand("a path");
      if (chosen.measure.kind != Operand::Kind::path)
        fail(begin, "this is the same for every trial", "rank by a path such as tc/cost/steps");
    } else if (!accept("first")) {
      expected("'first', 'random', 'cheapest', 'max' or 'min'",
               suggestion(next().text, {"first", "random", "cheapest", "max", "min"}));
    }
    if (next().kind != Token::Kind::end)
      expected("no more", "to break ties, give 'pick' a list: [max tc/cost/steps, random]");
    chosen.span = since(tokens_.front().offset);
    return chosen;
  }

 private:
  const Token& next() const { return tokens_[position_]; }

  bool at(std::string_view text) const {
    return next().text == text && next().kind != Token::Kind::string &&
           next().kind != Token::Kind::sub_rule;
  }

  bool accept(std::string_view text) {
    if (!at(text)) return false;
    ++position_;
    return true;
  }

  [[noreturn]] void fail(std::size_t offset, std::string message, std::string hint = {}) const {
    throw InputError{source_.locate(offset), std::move(message), std::move(hint)};
  }

  [[noreturn]] void expected(const std::string& what, const std::string& hint = {}) const {
    const std::string found = next().kind == Token::Kind::end
                                  ? "the rule ends"
                                  : "found '" + printable(next().written) + "'";
    fail(next().offset, "expected " + what + ", but " + found, hint);
  }

  Span since(std::size_t begin) const {
    const Token& last = tokens_[position_ - 1];
    return {text_, begin, last.offset + last.written.size()};
  }

  TermId add(Term term, std::size_t begin) {
    term.span = since(begin);
    draft_.rule.terms.push_back(std::move(term));
    return draft_.rule.terms.size() - 1;
  }

  TermId connect(Term::Kind kind, TermId first, TermId second, std::size_t begin) {
    return add({.kind = kind, .first = first, .second = second}, begin);
  }

  TermId implication() {
    std::vector<std::pair<TermId, std::size_t>> chain;
    do {
      const std::size_t begin = next().offset;
      chain.emplace_back(disjunction(), begin);
    } while (accept("=>"));
    TermId all = chain.back().first;
    for (std::size_t i = chain.size() - 1; i > 0; --i)
      all = connect(Term::Kind::implication, chain[i - 1].first, all, chain[i - 1].second);
    return all;
  }

  TermId disjunction() {
    const std::size_t begin = next().offset;
    TermId all = conjunction();
    while (accept("or")) all = connect(Term::Kind::disjunction, all, conjunction(), begin);
    return all;
  }

  TermId conjunction() {
    const std::size_t begin = next().offset;
    TermId all = negation();
    while (accept("and")) all = connect(Term::Kind::conjunction, all, negation(), begin);
    return all;
  }

  TermId negation() {
    const std::size_t begin = next().offset;
    std::size_t count = 0;
    while (accept("not")) ++count;
    TermId all = at("(") ? enclosed(")") : condition();
    for (; count > 0; --count) all = connect(Term::Kind::negation, all, all, begin);
    return all;
  }

  void go_deeper() {
    if (++draft_.depth > rule_depth_limit)
      fail(next().offset, fmt::format("the rule is nested more than {} deep", rule_depth_limit));
    ++position_;
  }

  TermId enclosed(const std::string& closing) {
    go_deeper();
    const TermId inner = implication();
    if (!accept(closing)) expected("'" + closing + "'");
    --draft_.depth;
    return inner;
  }

  TermId sub_rule(bool in_braces) {
    const Token& use = next();
    const auto definition = draft_.sub_rules.find(use.text);
    if (definition == draft_.sub_rules.end()) {
      std::vector<std::string> names;
      for (const auto& [name, text] : draft_.sub_rules) names.push_back(name);
      fail(use.offset, fmt::format("no sub-rule is named '{}'", printable(use.text)),
           names.empty() ? "name one under 'rules': {define: NAME, as: RULE}"
                         : suggestion(use.text, names));
    }
    go_deeper();
    const auto [entry, is_new] = draft_.expanded.try_emplace({use.text, in_braces});
    if (is_new) {
      entry->second = Parser{draft_, definition->second, in_braces}.whole();
      draft_.rule.terms[*entry->second].name = use.text;
    }
    if (!entry->second)
      fail(use.offset, fmt::format("'{}' is defined by itself", printable(use.written)));
    --draft_.depth;
    return *entry->second;
  }

  bool at_constant() const {
    return next().kind == Token::Kind::number || next().kind == Token::Kind::string;
  }

  bool comparison_at(std::size_t position) const {
    return tokens_[position].kind == Token::Kind::sign &&
           std::ranges::count(comparison_signs, tokens_[position].text) > 0;
  }

  TermId condition() {
    if (at_constant()) expected("a path", "a constant goes on the right, as in tc/id = \"T1\"");
    if (next().kind == Token::Kind::sub_rule && !comparison_at(position_ + 1))
      return sub_rule(in_braces_);
    const std::size_t begin = next().offset;
    const bool plain_start = at("log");
    Term term{.left = operand("a path, '(', '{' or 'not'")};
    if (!comparison_at(position_)) {
      if (term.left.aggregate != Aggregate::none)
        expected("a comparison", "as in count(tc/step) > 3");
      // In braces, a bare `log[last]` singles that record out.
      if (in_braces_ && plain_start && term.left.kind == Operand::Kind::gathered &&
          term.left.path.size() == 1)
        return term.left.filter;
      return add(std::move(term), begin);
    }
    term.kind = Term::Kind::comparison;
    term.comparison = static_cast<Comparison>(
        std::ranges::find(comparison_signs, tokens_[position_++].text) - comparison_signs.begin());
    const Token& right = next();
    if (at_constant()) {
      ++position_;
      term.right = {
          .kind = Operand::Kind::constant, .constant = right.text, .spans = {since(right.offset)}};
    } else {
      term.right = operand("a number, a \"text\" or a path");
      if (!term.left.except.empty() || !term.right.except.empty())
        fail(right.offset, "a count with 'except' can only be compared with a constant");
    }
    return add(std::move(term), begin);
  }

  Operand operand(const std::string& wanted) {
    const Token& name = next();
    if (name.kind != Token::Kind::word || at("not") || at("and") || at("or") ||
        tokens_[position_ + 1].written != "(")
      return reference(wanted);
    const auto function = std::ranges::find(function_names, name.text);
    if (function == function_names.end())
      fail(name.offset, fmt::format("unknown function '{}'", printable(name.text)),
           suggestion(name.text, function_names));
    position_ += 2;
    Operand inner = reference("a path");
    inner.aggregate = static_cast<Aggregate>(1 + (function - function_names.begin()));
    if (const std::size_t begin = next().offset; accept("except")) {
      const Operand seen = reference("'{'");
      if (inner.aggregate != Aggregate::count || inner.kind != Operand::Kind::path ||
          seen.kind != Operand::Kind::gathered)
        fail(begin, "'except' needs the form count(path except {rule}:path)");
      inner.except = seen.path;
      inner.filter = seen.filter;
      inner.spans.insert(inner.spans.end(), seen.spans.begin(), seen.spans.end());
    }
    if (!accept(")")) expected("')'", "to count the trees that satisfy a rule: count({rule}:log)");
    return inner;
  }

  Operand reference(const std::string& wanted) {
    const Token& start = next();
    if (start.kind == Token::Kind::sub_rule) {
      const TermId id = sub_rule(false);
      const Term& term = draft_.rule.terms[id];
      if (term.kind != Term::Kind::exists)
        fail(start.offset, fmt::format("'{}' is a condition, and has no value", start.written),
             fmt::format("gather from what satisfies it, as in {{{}}}:tc/id", start.written));
      return term.left;
    }
    Operand found;
    if (at("{")) {
      const bool outer = std::exchange(in_braces_, true);
      found = {.kind = Operand::Kind::gathered, .filter = enclosed("}")};
      in_braces_ = outer;
      if (!accept(":")) expected("':'", "say what to gather, as in {log}:log/name");
    } else if (!at("//") && !at(any_label) &&
               (start.kind != Token::Kind::word || at("and") || at("or") || at("not"))) {
      expected(wanted);
    }
    read_path(found);
    if (const PathStep& root = found.path[0];
        root.label == "log" && root.from_last && !root.any_depth)
      index_the_log(found, start.offset);
    return found;
  }

  // `{rule}:log[last]/a` gathers `log/a` from the latest record that satisfies the rule.
  void index_the_log(Operand& found, std::size_t begin) {
    TermId records = add({.left = {.path = {{"log"}}}}, begin);
    if (found.kind == Operand::Kind::gathered)
      records = connect(Term::Kind::conjunction, found.filter, records, begin);
    found.kind = Operand::Kind::gathered;
    found.filter =
        add({.kind = Term::Kind::latest, .first = records, .back = found.path[0].index}, begin);
    found.path[0] = {"log"};
  }

  void read_path(Operand& found) {
    for (bool any_depth = accept("//");;) {
      if (next().kind != Token::Kind::word && !at(any_label)) expected("a label");
      const Token& label = tokens_[position_++];
      found.path.push_back({.label = label.text, .any_depth = any_depth});
      found.spans.push_back(since(label.offset));
      if (accept("[")) read_index(found.path.back());
      any_depth = accept("//");
      if (!any_depth && !accept("/")) return;
    }
  }

  void read_index(PathStep& step) {
    constexpr std::string_view before_last = "last-";
    const std::string_view text = next().text;
    std::optional<std::size_t> position;
    step.from_last = next().kind == Token::Kind::word;
    if (next().kind == Token::Kind::number) position = position_in(text);
    if (at("last")) position = 1;
    if (step.from_last && text.starts_with(before_last))
      if (const auto back = position_in(text.substr(before_last.size()))) position = *back + 1;
    if (!position) expected("a position", "positions are 1, 2, ... or last, last-1, ...");
    step.index = *position;
    ++position_;
    if (!accept("]")) expected("']'");
  }

  Draft& draft_;
  const RuleText& source_;
  std::size_t text_;
  bool in_braces_;
  std::vector<Token> tokens_;
  std::size_t position_ = 0;
};

}  // namespace

Rule parse_rule(std::string_view text, const Locator& locate, const RuleContext& context) {
  const SubRules none;
  Draft draft{context.sub_rules ? *context.sub_rules : none, {.judged = context.judged}};
  const RuleText source{std::string{text}, locate};
  draft.rule.whole = Parser{draft, source, context.judged == Judged::records}.whole();
  for (const RuleText& pick : context.pick) {
    std::vector<Preference>& earlier = draft.rule.pick;
    if (!earlier.empty() && earlier.back().measure.path.empty())
      throw InputError{pick.locate(0), "no tie is left for this to break",
                       "'first' and 'random' go last in 'pick'"};
    earlier.push_back(Parser{draft, pick, false}.preference());
  }
  return std::move(draft.rule);
}

}  // namespace notspot
