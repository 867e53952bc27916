#include <fmt/core.h>

#include <catch2/catch.hpp>

#include "base/random.h"
#include "controller/rules/engine.h"
#include "controller/rules/values.h"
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
    if (gathers > 0 && below(8) == 0) {
      text = "count(" + one_of({"tc/a", "*/*", "//id"}) + " except ";
      text += restless_reference() + ")";
      text += sign();
      return text + one_of({"0", "1", "2"});
    }
    text = aggregated(text);
    text += sign();
    return text + (below(4) == 0 ? '"' + value() + '"' : aggregated(reference(gathers)));
  }

  // Free rules seldom depend much on the log. These gather from few records, which come and go.
  std::string restless_rule() {
    const std::string left = below(4) == 0 ? restless_reference() : "tc/a";
    const std::string comparison = left + sign();
    return comparison + aggregated(restless_reference());
  }

 private:
  std::string sign() { return one_of({" < ", " <= ", " = ", " != ", " >= ", " > "}); }

  std::string aggregated(const std::string& reference) {
    return below(4) == 0 ? one_of({"count(", "min(", "max("}) + reference + ")" : reference;
  }

  std::string restless_reference() {
    if (below(4) == 0) return one_of({"log[last]/a", "log[last-1]/*", "{log/id}:log[last]/a"});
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
    text += one_of({"tc", "tc", "log", "log", "log", "*", "//a", "log[last]", "log[last-2]"});
    return text + one_of({"", "/id", "/id", "/a", "/a", "/a[1]", "/a[2]", "/a/a", "//a", "/*",
                          "/*[last]", "//a[last-1]", "//*//a"});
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

TEST_CASE("a star is any label, and two slashes any depth") {
  CHECK(selected("tc/* = 20") == "A");
  CHECK(selected("*/q/*") == "BC");
  CHECK(selected("//r = 2") == "C");
  CHECK(selected("tc//r = 1") == "B");
  CHECK(selected("//tc") == "ABC");
  CHECK(selected("tc/*[2] = 10") == "B");
  CHECK(selected("count(//*//r) = 1") == "BC");  // Reached in two ways, and counted once.
}

TEST_CASE("last counts from the end, and at the root it indexes the log") {
  const std::vector<Tree> log{logged(1, "B", "fail"), logged(2, "C", "fail"),
                              logged(3, "A", "pass")};
  CHECK(selected("tc/n[last] = 20") == "A");
  CHECK(selected("tc/n[last-1]") == "A");
  CHECK(selected("log[last]").empty());
  CHECK(selected("log[last]", log) == "ABC");
  CHECK(selected("tc/id = log[last]/name", log) == "A");
  CHECK(selected("tc/id = log[last-2]/name", log) == "B");
  CHECK(selected("log[last-3]", log).empty());
  CHECK(selected("tc/id = {log/verdict = \"fail\"}:log[last]/name", log) == "C");
  CHECK(selected("tc/id = {log[last]}:log/name", log) == "A");
  CHECK(selected("tc/id = {log/verdict = log[last-1]/verdict}:log/name", log) == "BC");
}

TEST_CASE("count, min and max give a number") {
  const std::vector<Tree> log{logged(9, "B", "fail"), logged(10, "B", "pass")};
  CHECK(selected("count(tc/n) = 2") == "A");
  CHECK(selected("count(tc/q) = 0") == "A");
  CHECK(selected("count({log}:log) = 0") == "ABC");
  CHECK(selected("count({log}:log/name) = 2", log) == "ABC");
  CHECK(selected("min(tc/n) < 10") == "A");
  CHECK(selected("max(tc/n) < 11") == "B");  // C has no number.
  CHECK(selected("tc/n = max({log}:log/number)", log) == "B");
  CHECK(selected("tc/n = min({tc}:tc/n)") == "A");
  CHECK(selected("max({log}:log/number) >= 0").empty());
  CHECK(selected("count(tc/n) < \"a\"").empty());
  CHECK(selected("count(tc/n except {log}:log/number) = 1", log) == "AC");
}

TEST_CASE("a sub-rule stands for a condition or for a reference") {
  const auto text = [](const std::string& rule) {
    return RuleText{rule, argument_locator("d", rule)};
  };
  SubRules sub_rules{{"ran", text("{log}:log/name")}, {"d0", text("not tc/id = $ran")}};
  // Written out, the last of these would have 2^60 terms.
  for (int i = 1; i <= 60; ++i) {
    const std::string half = "$d" + std::to_string(i - 1);
    sub_rules["d" + std::to_string(i)] = text(fmt::format("{0} and {0}", half));
  }
  RuleEngine engine{{parse_rule("$d60 and {$d0}:tc/n = 1", text("").locate, {&sub_rules})}};
  engine.add_trial({"tc", "", {{"id", "A"}}});
  engine.add_trial({"tc", "", {{"id", "B"}, {"n", "1"}}});
  engine.add_trial({"tc", "", {{"id", "C"}}});
  engine.add_record(logged(1, "A", "pass"));
  CHECK(positions_in(engine.eligible(0)) == Positions{1, 2});
  engine.add_record(logged(2, "B", "pass"));
  CHECK(positions_in(engine.eligible(0)).empty());
}

TEST_CASE("each preference breaks the ties of the one before") {
  const auto picked = [](const std::vector<std::string>& preferences, Seed seed = 0) {
    RuleContext context;
    for (const std::string& text : preferences)
      context.pick.push_back({text, argument_locator("p", text)});
    RuleEngine engine{{parse_rule("tc", argument_locator("r", "tc"), context)}};
    const Tree cheap{"cost", "", {{"seconds", "9"}}};
    engine.add_trial({"tc", "", {{"n", "x"}}});
    engine.add_trial({"tc", "", {{"n", "10"}, {"n", "2"}, {"cost", "", {{"seconds", "10"}}}}});
    engine.add_trial({"tc", "", {{"n", "9"}, cheap}});
    engine.add_trial({"tc", "", {{"n", "10.0"}, cheap}});
    engine.add_record(logged(10, "A", "pass"));
    return engine.pick(0, engine.eligible(0), seed).value();
  };
  CHECK(picked({}) == 0);
  CHECK(picked({"cheapest"}) == 2);
  CHECK(picked({"max tc/n"}) == 1);
  CHECK(picked({"min(tc/n)"}) == 1);
  CHECK(picked({"min max(tc/n)"}) == 2);
  CHECK(picked({"max tc/n", "cheapest"}) == 3);
  CHECK(picked({"max count(tc/n)"}) == 1);
  CHECK(picked({"min count(tc/n except {log}:log/number)"}) == 3);
  std::set<std::size_t> drawn;
  for (Seed seed = 0; seed < 20; ++seed) drawn.insert(picked({"cheapest", "random"}, seed));
  CHECK(drawn == std::set<std::size_t>{2, 3});
}

TEST_CASE("a long flat rule needs no deep stack") {
  std::string rule = "tc/p";
  for (int i = 0; i < 20'000; ++i) rule += " or tc/x";
  CHECK(selected(rule) == "AC");
}

TEST_CASE("the engine agrees with the plain evaluator as records and derived trials come and go") {
  std::size_t changed_answers = 0;
  for (Seed seed = 1; seed <= 400; ++seed) {
    RandomInputs inputs{seed};
    const std::vector<std::string> texts{inputs.rule(1, 2), inputs.rule(seed % 40 == 0 ? 1 : 2, 0),
                                         inputs.restless_rule(), inputs.restless_rule()};
    std::vector<Rule> rules;
    std::ranges::transform(texts, std::back_inserter(rules), rule_from);
    RuleEngine engine{rules};
    std::vector<Tree> trials;
    std::vector<Tree> log;
    // With 62, the records straddle two words of a set.
    while (trials.size() < (seed % 40 == 0 ? 62U : 5U))
      engine.add_trial(trials.emplace_back(inputs.tree("tc")));

    std::vector<Positions> previous(rules.size());
    std::vector<std::size_t> trials_after{trials.size()};  // So many records.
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
        trials_after.resize(log.size() + 1);
        trials.resize(trials_after.back());
        engine.keep_records(log.size());
      }
      for (std::size_t i = inputs.below(3); i > 0; --i) {
        if (seed % 3 == 1 && inputs.below(2) == 0)
          engine.add_derived_trial(trials.emplace_back(inputs.tree("tc")));
        engine.add_record(log.emplace_back(inputs.tree("log")));
        trials_after.push_back(trials.size());
      }
    }
  }
  CHECK(changed_answers > 500);  // Or the rules hardly depended on the log.
}

}  // namespace notspot
