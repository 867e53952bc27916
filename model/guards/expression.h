// Variables, and the part of JavaScript in which guards and actions are written.
#pragma once

#include <cstddef>
#include <string>
#include <variant>
#include <vector>

#include "base/diagnostic.h"

namespace notspot::guards {

using Value = std::variant<double, bool, std::string>;
using Values = std::vector<Value>;  // By the variable's position in the process.

inline constexpr std::size_t most_variables = 256;

struct Variable {
  std::string name;
  Value initial;
  Location where;
};

struct Expression {
  enum class Kind {
    constant,
    variable,
    logical_not,
    logical_and,
    logical_or,
    equal,
    identical,  // ===
    less,
    less_or_equal,
    add,
    subtract,
    multiply,
    divide,
    modulo
  };

  Kind kind = Kind::constant;
  Value constant;
  std::size_t variable = 0;
  std::vector<Expression> operands;
};

struct Assignment {
  std::size_t variable = 0;
  Expression value;
};

struct Guard {
  std::string text;
  Expression test;
};

struct Action {
  std::string text;
  std::vector<Assignment> assignments;
};

// As in JavaScript: numbers are doubles, and a boolean counts as 0 or 1.
Value evaluate(const Expression& expression, const Values& values);
bool is_true(const Value& value);
double number_of(const Value& value);

// As an expression would have it: 3, true or "idle".
std::string to_string(const Value& value);

// Appends the position of each variable that the expression reads.
void list_reads(const Expression& expression, std::vector<std::size_t>& variables);

}  // namespace notspot::guards
