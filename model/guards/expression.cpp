#include "model/guards/expression.h"

#include <fmt/core.h>

#include <cmath>
#include <stdexcept>

#include "base/text/text.h"

namespace notspot::guards {
namespace {

// The parser lets a text meet only another text.
template <class Operation>
Value combine(const Value& a, const Value& b, const Operation& operation) {
  if (const auto* text = std::get_if<std::string>(&a))
    return operation(*text, std::get<std::string>(b));
  return operation(number_of(a), number_of(b));
}

}  // namespace

Value evaluate(const Expression& expression, const Values& values) {
  using enum Expression::Kind;
  if (expression.kind == constant) return expression.constant;
  if (expression.kind == variable) return values[expression.variable];
  Value a = evaluate(expression.operands.front(), values);
  if (expression.kind == logical_not) return !is_true(a);
  if (expression.kind == (is_true(a) ? logical_or : logical_and)) return a;
  Value b = evaluate(expression.operands.back(), values);
  switch (expression.kind) {
    case logical_and:
    case logical_or: return b;
    case equal: return combine(a, b, [](auto&& x, auto&& y) { return x == y; });
    case identical: return a == b;
    case less: return combine(a, b, [](auto&& x, auto&& y) { return x < y; });
    case less_or_equal: return combine(a, b, [](auto&& x, auto&& y) { return x <= y; });
    case add: return combine(a, b, [](auto&& x, auto&& y) { return x + y; });
    case subtract: return number_of(a) - number_of(b);
    case multiply: return number_of(a) * number_of(b);
    case divide: return number_of(a) / number_of(b);
    case modulo: return std::fmod(number_of(a), number_of(b));
    default: throw std::logic_error{"an expression has no operator"};
  }
}

bool is_true(const Value& value) {
  if (const auto* text = std::get_if<std::string>(&value)) return !text->empty();
  const double number = number_of(value);
  return number != 0 && !std::isnan(number);
}

double number_of(const Value& value) {
  if (const auto* flag = std::get_if<bool>(&value)) return *flag ? 1 : 0;
  return std::get<double>(value);
}

std::string to_string(const Value& value) {
  if (const auto* text = std::get_if<std::string>(&value)) return '"' + printable(*text) + '"';
  if (const auto* flag = std::get_if<bool>(&value)) return *flag ? "true" : "false";
  return fmt::format("{}", std::get<double>(value) + 0.0);
}

void list_reads(const Expression& expression, std::vector<std::size_t>& variables) {
  if (expression.kind == Expression::Kind::variable) variables.push_back(expression.variable);
  for (const Expression& operand : expression.operands) list_reads(operand, variables);
}

}  // namespace notspot::guards
