#include <catch2/catch.hpp>

#include "controller/rules/engine.h"
#include "controller/rules/values.h"
#include "model/random.h"
#include "tests/controller/plain_evaluator.h"

namespace notspot {
namespace {

using Positions = std::vector<std::size_t>;

Rule rule_from(const std::string& text) {
  return parse_rule(text, [](std::size_t) { return Location{}; });
}

Positions positions_in(const IndexSet& set) {
  Positions positions;
  set.for_each([&](std::size_t index) { positions.push_back(index); });
  return positions;
}

Tree logged(int number, const std::string& name, const std::string& verdict) {
  return {"log", "", {{"number", std::to_string(number)}, {"name", name}, {"verdict", verdict}}};
}

// The ids of the eligible ones among three trials, as one word.
std::string selected(const std::string& rule, const std::vector<Tree>& log = {}) {
  RuleEngine engine{{rule_from(rule)}};
  engine.add_trial({"tc", "", {{"id", "A"}, {"n", " 9\n"}, {"n", "20"}, {"p"}}});
  engine.add_trial({"tc", "", {{"id", "B"}, {"n", "10.0"}, {"q", "x", {{"r", "1"}}}}});
  engine.add_trial(
      {"tc", "", {{"id", "C"}, {"n", "1a"}, {"p", "\""}, {"q", "", {{"r", "2"}}}, {"not", "冷"}}});
  for (const Tree& record : log) engine.add_record(record);
  std::string ids;
  for (const std::size_t trial : positions_in(engine.eligible(0))) ids += "ABC"[trial];
  return ids;
}

// Few labels and values, so that they meet often; among them numbers that differ only as text.
class RandomInputs {
 public:
  explicit RandomInputs(Seed seed) : random_{seed} {}

  std::size_t below(std::size_t bound) { return random_.below(bound); }

  Tree tree(const std::string& label) {
    Tree root{label};
    for (std::size_t i = below(4); i > 0; --i) {
      Tree& child = root.add(one_of({"id", "a"}));
      child.text = value();
      if (below(6) == 0) child.add("a", value());
    }
    return root;
  }

  std::string rule(int gathers, int depth) {
    const std::size_t form = depth == 0 ? 0 : below(6);
    if (form == 3) return "not " + rule(gathers, depth - 1);
    std::string text = form > 3 ? "(" + rule(gathers, depth - 1) : reference(gathers);
    if (form > 3) {
      text += one_of({" and ", " or ", " => "});
      return text + rule(gathers, depth - 1) + ")";
    }
    if (below(5) == 0) return text;
    text += sign();
    return text + (below(4) == 0 ? '"' + value() + '"' : reference(gathers));
  }

  // Free rules seldom depend much on the log. These gather from few records, which come and go.
  std::string restless_rule() {
    const std::string left = below(4) == 0 ? restless_reference() : "tc/a";
    const std::string comparison = left + sign();
    return comparison + restless_reference();
  }

 private:
  std::string sign() { return one_of({" < ", " <= ", " = ", " != ", " >= ", " > "}); }

  std::string restless_reference() {
    const std::string filter = "{log/id and not log/id" + sign() + "{log}:log/";
    return filter + one_of({"id[1]", "a[2]"}) + "}:log/a";
  }

  std::string one_of(const std::vector<std::string>& choices) {
    return choices[below(choices.size())];
  }

  std::string value() {
    return one_of({"1", "1.0", "01", "9", "10", " 10 ", "-1", "-1.5", "-10", "0", "-0", ".5", "1a",
                   "9a", "a", "b", "", "1e1", "é"});
  }

  std::string reference(int gathers) {
    std::string text = gathers > 0 && below(2) == 0 ? "{" + rule(gathers - 1, 1) + "}:" : "";
    text += one_of({"tc", "log", "log"});
    return text + one_of({"", "/id", "/id", "/a", "/a", "/a[1]", "/a[2]", "/a/a"});
  }

  Random random_;
};

}  // namespace

TEST_CASE("a path starts above the root, and a bare one holds when it finds a node") {
  CHECK(selected("tc") == "ABC");
  CHECK(selected("id").empty());
  CHECK(selected("log", {logged(1, "A", "pass")}).empty());
  CHECK(selected("tc/p") == "AC");
  CHECK(selected("tc/q") == "BC");
  CHECK(selected("tc/n[2]") == "A");
  CHECK(selected("tc[1]/n[1] = 20").empty());
  CHECK(selected("tc[2]").empty());
  CHECK(selected("tc/not = \"冷\"") == "C");
}

TEST_CASE("a comparison holds when some value satisfies it") {
  CHECK(selected("tc/n = 9") == "A");
  CHECK(selected("tc/n != 9") == "ABC");
  CHECK(selected("not tc/n = 9") == "BC");
  CHECK(selected("tc/n < tc/n") == "A");
  CHECK(selected("tc/missing != 1").empty());
  CHECK(selected("tc/p = \"\"") == "A");
  CHECK(selected("tc/p = \"\"\"\"") == "C");
  CHECK(selected("tc/q = \"x\" or tc/q != \"x\"").empty());  // A parent has no value.
}

TEST_CASE("values compare as numbers only when both are decimal numbers") {
  CHECK(selected("tc/n = 10") == "B");
  CHECK(selected("tc/n = \"010\"") == "B");
  CHECK(selected("tc/n = \"1e1\"").empty());
  CHECK(selected("tc/n < 10") == "A");
  CHECK(selected("tc/n < 9") == "C");       // "1a" < "9"
  CHECK(selected("tc/n < \"1a\"") == "B");  // "10.0" < "1a"
  CHECK(selected("tc/not > \"z\"") == "C");
}

TEST_CASE("numbers of any length keep their order") {
  const std::vector<std::string> rising{"-100",
                                        "-99.5",
                                        "-1.05",
                                        "-1",
                                        "-.001",
                                        "0",
                                        "0.001",
                                        "+2",
                                        "10.",
                                        "9007199254740992",
                                        "9007199254740993",
                                        "9007199254740993.00000000000000000001"};
  for (std::size_t i = 1; i < rising.size(); ++i)
    CHECK(number_key(rising[i - 1]) < number_key(rising[i]));
  CHECK(number_key("-0.0") == number_key("0"));
  for (const char* text : {"", ".", "-", "1e3", "0x10", "inf", "nan", "1.2.3", "--1", "1 0"})
    CHECK(number_key(text).empty());
}

TEST_CASE("not binds tightest, then and, or, and => to the right") {
  CHECK(selected("not tc/p and tc/q") == "B");
  CHECK(selected("tc/p or tc/q and tc/x") == "AC");
  CHECK(selected("(tc/p or tc/q) and tc/x").empty());
  CHECK(selected("tc/p or tc/q => tc/x").empty());
  CHECK(selected("tc/x => tc/x => tc/x") == "ABC");
  CHECK(selected("(tc/x => tc/x) => tc/x").empty());
  CHECK(selected("not not tc/p") == "AC");
  CHECK(selected("¬tc/p∧tc/n≥10∧tc/n≤10∨tc/x") == "B");
  CHECK(selected("tc/p⇒tc/id≠⟨tc/q⟩:tc/id[1]∧¬tc/q") == "AB");
}

TEST_CASE("braces gather from trials and records") {
  const std::vector<Tree> log{logged(9, "B", "fail"), logged(10, "A", "pass")};
  CHECK(selected("not (tc/id = {log}:log/name)") == "ABC");
  CHECK(selected("not (tc/id = {log}:log/name)", log) == "C");
  CHECK(selected("{log/verdict = \"fail\"}:log/name = tc/id", log) == "B");
  CHECK(selected("{log}:log/number > tc/n", log) == "AC");
  CHECK(selected("{tc/p}:tc/id") == "AC");
  CHECK(selected("{tc/p}:tc/id and tc") == "ABC");  // Not the whole rule: a plain truth.
  CHECK(selected("{log}:tc/id", log).empty());
}

TEST_CASE("'the last trial failed' comes and goes with the log") {
  RuleEngine engine{
      {rule_from("{log and not (log/number < {log}:log/number)}:log/verdict = \"fail\"")}};
  engine.add_trial({"tc"});
  CHECK_FALSE(engine.eligible(0).first());
  for (int number = 1; number <= 200; ++number) {
    engine.add_record(logged(number, "A", number % 3 == 0 ? "fail" : "pass"));
    REQUIRE(engine.eligible(0).contains(0) == (number % 3 == 0));
  }
  engine.keep_records(63);
  CHECK(engine.eligible(0).contains(0));
}

TEST_CASE("a long flat rule needs no deep stack") {
  std::string rule = "tc/p";
  for (int i = 0; i < 20'000; ++i) rule += " or tc/x";
  CHECK(selected(rule) == "AC");
}

TEST_CASE("the engine agrees with the plain evaluator as records come and go") {
  std::size_t changed_answers = 0;
  for (Seed seed = 1; seed <= 600; ++seed) {
    RandomInputs inputs{seed};
    const std::vector<std::string> texts{inputs.rule(1, 2), inputs.rule(2, 0),
                                         inputs.restless_rule(), inputs.restless_rule()};
    std::vector<Rule> rules;
    std::ranges::transform(texts, std::back_inserter(rules), rule_from);
    RuleEngine engine{rules};
    std::vector<Tree> trials;
    std::vector<Tree> log;
    while (trials.size() < 5) engine.add_trial(trials.emplace_back(inputs.tree("tc")));

    std::vector<Positions> previous(rules.size());
    for (int round = 0; round < 10; ++round) {
      for (std::size_t rule = 0; rule < rules.size(); ++rule) {
        INFO("seed " << seed << ", round " << round << ": " << texts[rule]);
        const Positions expected = testing::PlainEvaluator{rules[rule], trials, log}.eligible();
        REQUIRE(positions_in(engine.eligible(rule)) == expected);
        if (round > 0 && expected != previous[rule]) ++changed_answers;
        previous[rule] = expected;
      }
      if (inputs.below(4) == 0) {
        log.resize(inputs.below(log.size() + 1));
        engine.keep_records(log.size());
      }
      for (std::size_t i = inputs.below(3); i > 0; --i)
        engine.add_record(log.emplace_back(inputs.tree("log")));
    }
  }
  CHECK(changed_answers > 500);  // Or the rules hardly depended on the log.
}

}  // namespace notspot
