#include "model/guards/parser.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cctype>

#include "base/lists.h"
#include "base/text/text.h"
#include "base/text/units.h"
#include "model/guards/tokens.h"

namespace notspot::guards {
namespace {

using Kind = Expression::Kind;

constexpr int deepest_brackets = 64;

struct Operator {
  std::string_view sign;
  int binding = 0;  // The higher, the tighter.
  Kind kind = Kind::add;
  bool swapped = false;
  bool negated = false;
};

constexpr std::array operators{Operator{"||", 1, Kind::logical_or},
                               Operator{"&&", 2, Kind::logical_and},
                               Operator{"==", 3, Kind::equal},
                               Operator{"!=", 3, Kind::equal, false, true},
                               Operator{"===", 3, Kind::identical},
                               Operator{"!==", 3, Kind::identical, false, true},
                               Operator{"<", 4, Kind::less},
                               Operator{">", 4, Kind::less, true},
                               Operator{"<=", 4, Kind::less_or_equal},
                               Operator{">=", 4, Kind::less_or_equal, true},
                               Operator{"+", 5, Kind::add},
                               Operator{"-", 5, Kind::subtract},
                               Operator{"*", 6, Kind::multiply},
                               Operator{"/", 6, Kind::divide},
                               Operator{"%", 6, Kind::modulo}};

const Operator* operator_for(std::string_view sign) {
  const auto found = std::ranges::find(operators, sign, &Operator::sign);
  return found == operators.end() ? nullptr : &*found;
}

struct Typed {
  Expression expression;
  bool is_text = false;
};

Typed literal(Value value) {
  const bool is_text = std::holds_alternative<std::string>(value);
  return {{.constant = std::move(value)}, is_text};
}

Typed negation(Typed operand) {
  Typed negated{{.kind = Kind::logical_not}};
  negated.expression.operands.push_back(std::move(operand.expression));
  return negated;
}

class Parser {
 public:
  Parser(const std::string& text, const std::vector<Variable>& variables, const Location& where)
      : text_{text}, variables_{variables}, where_{where} {
    if (text.size() > longest_source)
      throw InputError{where, fmt::format("this is over the limit of {} bytes", longest_source)};
    tokens_ = tokens_of(text);
  }

  Expression guard() {
    Expression test = binary(0).expression;
    accept(";");
    if (peek() == "=") refuse("a guard cannot assign", "compare with ==");
    if (!at_end()) refuse_token("an operator");
    return test;
  }

  std::vector<Assignment> action() {
    std::vector<Assignment> assignments;
    while (!at_end()) {
      if (accept(";")) continue;
      assignments.push_back(assignment());
      if (!at_end() && !accept(";")) refuse_token("';'");
    }
    return assignments;
  }

 private:
  bool at_end() const { return next_ == tokens_.size(); }
  std::string_view peek() const { return at_end() ? "" : tokens_[next_].spelling; }
  bool accept(std::string_view sign) {
    if (peek() != sign) return false;
    ++next_;
    return true;
  }

  [[noreturn]] void refuse(const std::string& message, std::string hint = {}) const {
    throw InputError{where_, fmt::format("in '{}': {}", printable(text_), message),
                     std::move(hint)};
  }
  [[noreturn]] void refuse_token(std::string_view wanted) const {
    refuse(fmt::format("expected {} {}", wanted,
                       at_end() ? "at the end" : "before '" + printable(peek()) + "'"),
           "the operators are ! && || == != < <= > >= + - * / %, and in 'set' also = += -= ++ --");
  }

  Assignment assignment() {
    std::string_view sign = peek();
    const bool is_prefix = accept("++") || accept("--");
    const Typed target = variable();
    if (!is_prefix) {
      sign = peek();
      constexpr std::array signs{"=", "+=", "-=", "*=", "/=", "%=", "++", "--"};
      if (std::ranges::none_of(signs, [&](const char* one) { return accept(one); }))
        refuse_token("'='");
    }
    Typed value = sign == "++" || sign == "--" ? literal(1.0) : binary(0);
    if (sign != "=") value = apply(*operator_for(sign.substr(0, 1)), target, std::move(value));
    if (value.is_text != target.is_text) {
      refuse(fmt::format("'{}' starts as {} text, and must stay so",
                         variables_[target.expression.variable].name, target.is_text ? "a" : "no"));
    }
    return {target.expression.variable, std::move(value.expression)};
  }

  Typed apply(const Operator& op, Typed a, Typed b) const {
    if (a.is_text != b.is_text) {
      refuse(fmt::format("'{}' has a text on one side only", op.sign),
             "compare a text with another, as in mode != \"\"");
    }
    const bool is_arithmetic = op.kind == Kind::subtract || op.binding == operators.back().binding;
    if (a.is_text && is_arithmetic) refuse(fmt::format("'{}' takes no texts", op.sign));
    const bool keeps_type =
        op.kind == Kind::add || op.kind == Kind::logical_and || op.kind == Kind::logical_or;
    Typed result{{.kind = op.kind}, a.is_text && keeps_type};
    if (op.swapped) std::swap(a, b);
    result.expression.operands.push_back(std::move(a.expression));
    result.expression.operands.push_back(std::move(b.expression));
    if (op.negated) return negation(std::move(result));
    return result;
  }

  Typed binary(int over) {
    Typed left = unary();
    for (const Operator* op = nullptr; (op = operator_for(peek())) && op->binding > over;) {
      ++next_;
      Typed right = binary(op->binding);
      left = apply(*op, std::move(left), std::move(right));
    }
    return left;
  }

  Typed unary() {
    if (++depth_ > deepest_brackets)
      refuse(fmt::format("this is nested more than {} deep", deepest_brackets));
    Typed result;
    if (accept("!")) {
      result = negation(unary());
    } else if (const bool minus = accept("-"); minus || accept("+")) {
      result = apply(*operator_for("*"), literal(minus ? -1.0 : 1.0), unary());
    } else if (accept("(")) {
      result = binary(0);
      if (!accept(")")) refuse_token("')'");
    } else {
      result = operand();
    }
    --depth_;
    return result;
  }

  Typed operand() {
    if (accept("true")) return literal(true);
    if (accept("false")) return literal(false);
    if (at_end() || tokens_[next_].kind == Token::Kind::sign) refuse_token("a value");
    const Token token = tokens_[next_];
    if (token.kind == Token::Kind::name) return variable();
    ++next_;
    if (token.kind == Token::Kind::text) return literal(unquoted(token.spelling));
    const std::optional<double> number = parse_number(token.spelling);
    // JavaScript takes 010 for eight.
    const bool is_octal =
        token.spelling.size() > 1 && token.spelling[0] == '0' && token.spelling[1] != '.';
    if (!number || is_octal) refuse(fmt::format("'{}' is no decimal number", token.spelling));
    return literal(*number);
  }

  std::string unquoted(std::string_view spelling) const {
    std::string text;
    for (std::size_t at = 1; at + 1 < spelling.size(); ++at) {
      const bool is_escaped = spelling[at] == '\\';
      if (is_escaped) ++at;
      if (is_escaped && std::isalnum(static_cast<unsigned char>(spelling[at])))
        refuse("a backslash may only stand before a quote or another backslash");
      text += spelling[at];
    }
    return text;
  }

  Typed variable() {
    if (at_end() || tokens_[next_].kind != Token::Kind::name) refuse_token("a variable");
    const std::string_view name = tokens_[next_++].spelling;
    if (peek() == "(") refuse(fmt::format("'{}' is a call, and there are no functions", name));
    const auto found = std::ranges::find(variables_, name, &Variable::name);
    if (found == variables_.end()) {
      const auto meant = nearest(name, mapped(variables_, &Variable::name));
      refuse(fmt::format("unknown variable '{}'", printable(name)),
             meant ? fmt::format("did you mean '{}'?", *meant)
                   : "give it its first value under 'variables'; a text needs quotes");
    }
    return {
        {.kind = Kind::variable, .variable = static_cast<std::size_t>(found - variables_.begin())},
        std::holds_alternative<std::string>(found->initial)};
  }

  const std::string& text_;
  const std::vector<Variable>& variables_;
  const Location& where_;
  std::vector<Token> tokens_;
  std::size_t next_ = 0;
  int depth_ = 0;
};

}  // namespace

Guard parse_guard(const std::string& text, const std::vector<Variable>& variables,
                  const Location& where) {
  return {text, Parser{text, variables, where}.guard()};
}

Action parse_action(const std::string& text, const std::vector<Variable>& variables,
                    const Location& where) {
  return {text, Parser{text, variables, where}.action()};
}

}  // namespace notspot::guards
