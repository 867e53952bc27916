#include "controller/rules/rule.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <optional>

#include "controller/rules/lexer.h"
#include "model/text.h"

namespace notspot {
namespace {

// In the order of the enumeration.
constexpr std::array<std::string_view, 6> comparison_signs{"<", "<=", "=", "!=", ">=", ">"};

class Parser {
 public:
  Parser(std::string_view text, const Locator& locate)
      : tokens_{split_into_tokens(text, locate)}, locate_{locate} {}

  Rule parse() {
    if (next().kind == Token::Kind::end)
      throw InputError{locate_(0), "the rule is empty", "the rule 'tc' selects every trial"};
    implication();
    if (next().kind != Token::Kind::end) expected("'and', 'or', '=>' or the end of the rule");
    return std::move(rule_);
  }

 private:
  const Token& next() const { return tokens_[position_]; }

  bool at(std::string_view text) const {
    return next().text == text && next().kind != Token::Kind::string;
  }

  bool accept(std::string_view text) {
    if (!at(text)) return false;
    ++position_;
    return true;
  }

  [[noreturn]] void expected(const std::string& what, const std::string& hint = {}) const {
    const std::string found = next().kind == Token::Kind::end
                                  ? "the rule ends"
                                  : "found '" + printable(next().written) + "'";
    throw InputError{locate_(next().offset), "expected " + what + ", but " + found, hint};
  }

  TermId add(Term term) {
    rule_.terms.push_back(std::move(term));
    return rule_.terms.size() - 1;
  }

  TermId connect(Term::Kind kind, TermId first, TermId second) {
    return add({.kind = kind, .first = first, .second = second});
  }

  TermId implication() {
    std::vector<TermId> chain{disjunction()};
    while (accept("=>")) chain.push_back(disjunction());
    TermId whole = chain.back();
    for (std::size_t i = chain.size() - 1; i > 0; --i)
      whole = connect(Term::Kind::implication, chain[i - 1], whole);
    return whole;
  }

  TermId disjunction() {
    TermId whole = conjunction();
    while (accept("or")) whole = connect(Term::Kind::disjunction, whole, conjunction());
    return whole;
  }

  TermId conjunction() {
    TermId whole = negation();
    while (accept("and")) whole = connect(Term::Kind::conjunction, whole, negation());
    return whole;
  }

  TermId negation() {
    std::size_t count = 0;
    while (accept("not")) ++count;
    TermId whole = at("(") ? enclosed(")") : condition();
    for (; count > 0; --count) whole = connect(Term::Kind::negation, whole, whole);
    return whole;
  }

  TermId enclosed(const std::string& closing) {
    if (++depth_ > rule_depth_limit)
      throw InputError{locate_(next().offset),
                       fmt::format("the rule is nested more than {} deep", rule_depth_limit)};
    ++position_;
    const TermId inner = implication();
    if (!accept(closing)) expected("'" + closing + "'");
    --depth_;
    return inner;
  }

  bool at_constant() const {
    return next().kind == Token::Kind::number || next().kind == Token::Kind::string;
  }

  TermId condition() {
    if (at_constant()) expected("a path", "a constant goes on the right, as in tc/id = \"T1\"");
    Term term{.left = reference("a path, '(', '{' or 'not'")};
    for (std::size_t i = 0; i < comparison_signs.size(); ++i) {
      if (!accept(comparison_signs[i])) continue;
      term.kind = Term::Kind::comparison;
      term.comparison = static_cast<Comparison>(i);
      if (at_constant())
        term.right = {.kind = Operand::Kind::constant, .constant = tokens_[position_++].text};
      else
        term.right = reference("a number, a \"text\" or a path");
      break;
    }
    return add(std::move(term));
  }

  Operand reference(const std::string& wanted) {
    if (at("{")) {
      const TermId filter = enclosed("}");
      if (!accept(":")) expected("':'", "say what to gather, as in {log}:log/name");
      return {.kind = Operand::Kind::gathered, .path = path(), .filter = filter};
    }
    if (next().kind != Token::Kind::word || at("and") || at("or") || at("not")) expected(wanted);
    return {.path = path()};
  }

  TreePath path() {
    TreePath steps;
    do {
      if (next().kind != Token::Kind::word) expected("a label");
      steps.push_back({tokens_[position_++].text});
      if (accept("[")) steps.back().index = index();
    } while (accept("/"));
    return steps;
  }

  std::size_t index() {
    const std::string& digits = next().text;
    const char* end = digits.data() + digits.size();
    std::size_t value = 0;
    if (next().kind != Token::Kind::number ||
        std::from_chars(digits.data(), end, value).ptr != end || value == 0)
      expected("a position", "positions are whole numbers from 1");
    ++position_;
    if (!accept("]")) expected("']'");
    return value;
  }

  std::vector<Token> tokens_;
  const Locator& locate_;
  std::size_t position_ = 0;
  std::size_t depth_ = 0;
  Rule rule_;
};

}  // namespace

Rule parse_rule(std::string_view text, const Locator& locate) {
  if (text.size() > rule_length_limit)
    throw InputError{locate(0), fmt::format("the rule is over {} bytes long", rule_length_limit)};
  return Parser{text, locate}.parse();
}

Location location_after(Location start, std::string_view text) {
  if (start.line == 0) return start;
  if (const std::size_t newline = text.rfind('\n'); newline != std::string_view::npos) {
    start.line += static_cast<int>(std::ranges::count(text, '\n'));
    start.column = 1;
    text.remove_prefix(newline + 1);
  }
  start.column += static_cast<int>(count_characters(text));
  return start;
}

}  // namespace notspot
