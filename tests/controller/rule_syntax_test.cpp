#include <catch2/catch.hpp>

#include "controller/scenario_rules.h"
#include "tests/support/scenarios.h"

namespace notspot {
namespace {

std::string syntax_error(const std::string& text) {
  return testing::error_from([&] {
    parse_rule(text, [&](std::size_t offset) {
      return location_after({"r", 1, 1}, text.substr(0, offset));
    });
  });
}

// `select` is on line 3, and its value begins in column 13.
std::string error_in_scenario(const std::string& select) {
  const std::string yaml = "rules:\n  - name: mine\n    select: " + select + "\n";
  return testing::error_from(
      [&] { rules_of(testing::scenario_from(yaml + testing::sketch("S->A*, A*->E"))); });
}

}  // namespace

using Catch::StartsWith;

TEST_CASE("a syntax error says where, what was expected and what was found") {
  const auto [rule, message] = GENERATE(table<std::string, std::string>({
      {" ", "r:1:1: error: the rule is empty"},
      {"tc and", "r:1:7: error: expected a path, '(', '{' or 'not', but the rule ends"},
      {"(tc or log", "r:1:11: error: expected ')', but the rule ends"},
      {"tc log",
       "r:1:4: error: expected 'and', 'or', '=>' or the end of the rule, but found 'log'"},
      {"tc/a = 1 = 2", "r:1:10: error: expected 'and', 'or', '=>' or the end of the rule"},
      {"{log}", "r:1:6: error: expected ':', but the rule ends"},
      {"tc/", "r:1:4: error: expected a label, but the rule ends"},
      {"tc/a[0]", "r:1:6: error: expected a position, but found '0'"},
      {"tc/a[1.5]", "r:1:6: error: expected a position, but found '1.5'"},
      {"tc/a[99999999999999999999]", "r:1:6: error: expected a position"},
      {"tc/a = and", "r:1:8: error: expected a number, a \"text\" or a path, but found 'and'"},
      {"1 = tc/a", "r:1:1: error: expected a path, but found '1'"},
      {"tc/a = \"x", "r:1:8: error: this text has no closing quote"},
      {"tc/a > 10min", "r:1:8: error: '10min' is not a decimal number"},
      {"tc/a == 1", "r:1:6: error: unexpected '=='\n  hint: write '='"},
      {"tc/a = “x”", "r:1:8: error: unexpected '“'"},
      {"¬tc ∧\n ¬ #", "r:2:4: error: unexpected '#'"},
      {"count(tc/a)", "r:1:12: error: expected a comparison, but the rule ends"},
      {"cuont(tc/a) > 1", "r:1:1: error: unknown function 'cuont'\n  hint: did you mean 'count'?"},
      {"tc/a[lats]", "r:1:6: error: expected a position, but found 'lats'"},
      {"tc/a[last-0]", "r:1:6: error: expected a position"},
      {"tc and $x", "r:1:8: error: no sub-rule is named 'x'"},
      {"tc and $", "r:1:8: error: expected the name of a sub-rule after '$'"},
      {"max(tc/a except {tc}:tc/b) > 1", "r:1:10: error: 'except' needs the form"},
      {"count(tc/a except {tc}:tc/b) > tc/c", "r:1:32: error: a count with 'except' can only"},
      {"tc\xff", "r:1:3: error: the rule is not UTF-8 text"},
  }));
  CHECK_THAT(syntax_error(rule), StartsWith(message));
}

TEST_CASE("nesting and length have limits") {
  const auto nested = [](std::size_t depth) {
    return std::string(depth, '(') + "tc" + std::string(depth, ')');
  };
  CHECK(syntax_error(nested(200)) == "no error");
  CHECK(syntax_error(nested(201)) == "r:1:201: error: the rule is nested more than 200 deep");
  CHECK_THAT(syntax_error(std::string(100'000, '{')), StartsWith("r:1:201: error: the rule is n"));
  CHECK(syntax_error(std::string(2'000'000, 'a')) ==
        "r:1:1: error: the rule is over 1048576 bytes long");
}

TEST_CASE("a syntax error points into the scenario, however YAML spells the rule") {
  const auto [select, place] = GENERATE(table<std::string, std::string>({
      {"tc and )", "3:20"},
      {"'tc ∧ )'", "3:19"},
      {R"yaml("tc/id = \"A\" and )")yaml", "3:32"},
      {R"('tc/id = "it''s" and )')", "3:34"},
      {">\n      tc and\n      not )", "5:11"},
      {"|\n      tc and\n        not )", "5:13"},
      {"tc and\n      not )", "4:11"},
      {"\"(tc\"", "3:17"},
  }));
  CHECK_THAT(error_in_scenario(select),
             StartsWith("test.yaml:" + place + ": error: in rule 'mine': expected "));
}

}  // namespace notspot
