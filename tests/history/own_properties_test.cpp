// The user's own checks, on histories written by hand and against plain quadratic definitions.
#include <catch2/catch.hpp>

#include <set>
#include "base/random.h"
#include "history/properties/properties.h"
#include "model/scenario_reader.h"
#include "tests/history/script.h"

namespace notspot::testing {
namespace {

using Catch::Contains;

Expectations expecting(const std::string& yaml) {
  return parse_scenario({"s.yaml", "process: {start: a, steps: {a: {outage: 1}}}\n" + yaml}).expect;
}

OneCheck own_property(const std::string& yaml) {
  return {check_called("p"), expecting("properties: {p: " + yaml + "}")};
}

TEST_CASE("a selector needs each of its fields") {
  const OneCheck never = own_property("{never: {event: log, level: 3, text: {match: '^FA'}}}");
  CHECK(never("1 truck log level=3.0 text=FATAL; 9 end") == "fail");
  CHECK(never("1 truck log level=4 text=FATAL; 2 truck log level=3 text=SOFA; 9 end") == "pass");
  CHECK(never("1 truck log level=3; 2 truck note level=3 text=FATAL; 9 end") == "pass");
  CHECK(never("9 end; 10 truck log level=3 text=FATAL") == "pass");
  CHECK(never.finding("0 up; 1 truck log level=3 text=FA; 9 end").problems.at(0).evidence ==
        std::vector<std::size_t>{1});

  CHECK(own_property("{eventually: {version: '1.10'}}")("1 truck a version=1.1; 9 end") == "fail");

  const OneCheck between = own_property("{never: {device: truck, n: {over: 500ms, under: 1kB}}}");
  CHECK(between("1 truck a n=0.5; 2 truck a n=1000; 3 van a n=7; 9 end") == "pass");
  CHECK(between("1 truck a n=0.501; 9 end") == "fail");
  CHECK(between("1 truck a n=2s; 9 end") == "inconc");
}

TEST_CASE("while goes by the link of the event's device") {
  const OneCheck quick = own_property("{never: {event: reply, s: {over: 1}}, while: offline}");
  CHECK(quick("5 down; 5 truck reply s=2; 8 up; 9 end") == "fail");
  CHECK(quick("4 truck reply s=2; 5 down; 6 cloud reply s=2; 8 up; 8 truck reply s=2; 9 end") ==
        "pass");
  CHECK(quick("4 truck reply s=2; 9 end") == "none");
  CHECK(quick("5 down; 8 up; 9 truck reply s=2 collected=true; 9 end") == "inconc");
  CHECK(own_property("{never: {event: a, device: van}, while: offline}")("5 down; 9 end") ==
        "none");
}

TEST_CASE("eventually fails at the end, and never doubts a dropped line") {
  const OneCheck flashed = own_property("{eventually: {event: flashed, ok: true}}");
  CHECK(flashed("1 truck flashed ok=false; 2 truck flashed ok=true; 9 end") == "pass");
  CHECK(flashed("1 truck flashed ok=false; 9 end") == "fail");
  CHECK(flashed.finding("1 truck flashed ok=false; 9 end").problems.at(0).evidence ==
        std::vector<std::size_t>{0, 1});
  CHECK(own_property("{never: {event: panic}}")(
            R"(1 truck line-dropped line=x{"event":"panic"}; 9 end)") == "inconc");
  const std::string dropped = R"(1 truck line-dropped line=x{"event":"panic","level":9}; 9 end)";
  CHECK(own_property("{never: {event: {match: '^pan'}}}")(dropped) == "inconc");
  CHECK(own_property("{never: {level: {over: 3}}}")(dropped) == "inconc");
  CHECK(own_property("{never: {event: {match: '^oops'}}}")(dropped) == "pass");
  CHECK(own_property("{never: {code: 3}}")(dropped) == "pass");
}

TEST_CASE("the harness's events are not taken for absent where they were not logged") {
  const std::string logged = "9 truck harness-logged kind=connection-reset; 9 end";
  for (const std::string kind : {"connection-reset", "{match: reset}"}) {
    CAPTURE(kind);
    for (const std::string& form :
         {"{never: {event: " + kind + "}}", "{count: {event: " + kind + "}, at-most: 0}"}) {
      CHECK(own_property(form)("9 truck harness-logged kind=traffic; 9 end") == "none");
      CHECK(own_property(form)(logged) == "pass");
      CHECK(own_property(form)("1 truck connection-reset; 9 end") == "fail");
    }
  }
  // Such a pattern also fits a program's own events, which are judged as ever.
  CHECK(own_property("{count: {event: {match: reset}}, at-most: 1}")("1 truck reset; 9 end") ==
        "pass");
  CHECK(own_property("{eventually: {event: {match: reset}}}")("9 end") == "fail");
}

TEST_CASE("then must follow each after") {
  const OneCheck answers =
      own_property("{after: {event: a}, then: {event: b}, same: [id], within: 5s}");
  CHECK(answers("1 truck a id=1; 6 truck b id=1; 6 end") == "pass");
  CHECK(answers("1 truck a id=1; 6.000001 truck b id=1; 9 end") == "fail");
  CHECK(answers("0 truck b id=1; 1 truck a id=1; 2 truck b id=2; 3 van b id=1; 6 end") == "fail");
  CHECK(answers("1 truck a id=1; 5.9 end") == "inconc");
  CHECK(answers("1 truck a; 2 truck b; 9 end") == "inconc");
  CHECK(answers("1 truck a id=1; 9 truck b id=1 collected=true; 9 end") == "inconc");
  CHECK(answers("2 truck b id=1; 9 end") == "none");
  CHECK(own_property("{after: {event: a}, then: {event: b, device: cloud}, within: 5s}")(
            "1 truck a; 1 van a; 2 cloud b; 9 end") == "pass");
  CHECK(own_property("{after: {event: a}, then: {event: a}, within: 5s}")("1 truck a; 9 end") ==
        "fail");
}

TEST_CASE("a window slides, for each device") {
  const OneCheck gentle = own_property("{count: {event: dial}, per: 10s, at-most: 2}");
  CHECK(gentle("8 truck dial; 9 truck dial; 11 truck dial; 30 end") == "fail");
  CHECK(gentle("1 truck dial; 6 truck dial; 7 van dial; 11 truck dial; 30 end") == "pass");
  const OneCheck frugal = own_property("{sum: n, of: {event: used}, at-most: 0.3}");
  CHECK(frugal("1 truck used n=0.1; 20 truck used n=0.2; 30 end") == "pass");
  CHECK(frugal("1 truck used n=0.1; 20 truck used n=0.21; 30 end") == "fail");
  CHECK(frugal("1 truck used; 30 end") == "inconc");
}

TEST_CASE("nearness and caveats tell how far a pass goes") {
  const Expectations expect = expecting(R"(properties:
  quick: {never: {event: reply, s: {over: 2}}}
  soon: {after: {event: link-up}, then: {event: reply}, within: 4s}
  few: {count: {event: reply}, per: 1h, at-most: 10})");
  const Judgement judgement =
      judge(history_from("1 down; 2 up; 5 truck reply s=1; 6 truck reply s=0.5; 9 end"), expect);
  CHECK(judgement.verdict == Verdict::pass);
  CHECK(judgement.measurements.at("nearness-of-quick") == 0.5);
  CHECK(judgement.measurements.at("nearness-of-soon") == 0.75);
  CHECK(judgement.measurements.at("nearness-of-few") == 0.2);
  REQUIRE(judgement.caveats.size() == 1);
  CHECK(judgement.caveats[0].name == "window-unfilled");
}

TEST_CASE("judging a history starts no program") {
  CHECK(own_property("{judge: ['true']}")("9 end") == "inconc");
}

TEST_CASE("windows and deadlines agree with their definitions on random histories") {
  const OneCheck sum = own_property("{sum: n, of: {event: a}, per: 6s, at-most: 5}");
  const OneCheck after =
      own_property("{after: {event: a}, then: {event: b}, same: [n], within: 9s}");
  struct Drawn {
    Seed t, device, is_answer, n;
  };
  std::set<std::string> seen;
  for (Seed seed = 0; seed < 1500; ++seed) {
    std::vector<Drawn> all;
    std::string script;
    Seed t = 0;
    for (Seed i = 0; i < 2 + seed % 12; ++i) {
      const Seed draw = derive_seed(seed, "event", i);
      const Drawn& e =
          all.emplace_back(Drawn{t += draw % 3, draw / 3 % 2, draw / 6 % 2, 2 + draw / 12 % 2});
      script += std::to_string(t) + (e.device ? " truck" : " van") + (e.is_answer ? " b" : " a") +
                " n=" + std::to_string(e.n) + ";";
    }
    script += std::to_string(t) + " end";
    Verdict by_sum = Verdict::pass;
    Verdict by_after = Verdict::none;
    for (std::size_t i = 0; i < all.size(); ++i) {
      if (all[i].is_answer) continue;
      Seed total = 0;
      Verdict own = all[i].t + 9 <= t ? Verdict::fail : Verdict::inconc;
      for (std::size_t j = i; j < all.size(); ++j) {
        if (all[j].device != all[i].device) continue;
        if (!all[j].is_answer && all[j].t < all[i].t + 6) total += all[j].n;
        if (all[j].is_answer && all[j].n == all[i].n && all[j].t <= all[i].t + 9)
          own = Verdict::pass;
      }
      if (total > 5) by_sum = Verdict::fail;
      by_after = std::max(by_after, own);
    }
    INFO(script);
    REQUIRE(sum(script) == to_string(by_sum));
    REQUIRE(after(script) == to_string(by_after));
    seen.insert({"sum " + sum(script), after(script)});
  }
  CHECK(seen.size() == 6);
}

TEST_CASE("checks and expect choose among properties") {
  const auto running = [](const std::string& yaml) {
    const Expectations expect =
        expecting("properties: {p: {never: {a: 1}}, q: {never: {a: 2}}}\n" + yaml);
    std::vector<std::string> names;
    for (const CheckInfo& info : checks_of(expect)) names.emplace_back(info.name);
    return joined(names);
  };
  CHECK(running("checks: []") == "p, q");
  CHECK(running("checks: [cache-holds]") == "cache-holds, p, q");
  CHECK(running("checks: [q]") == "q");
  CHECK(running("checks: []\nexpect: {p: off}") == "q");
}

TEST_CASE("a property that says nothing, or two things, is refused") {
  const auto [yaml, message] = GENERATE(table<std::string, std::string>({
      {"p: {}", "does not say what must hold"},
      {"p: {never: {}}", "takes the fields of an event"},
      {"p: {never: {a: 1}, within: 1s}", "'within' does not go with 'never'"},
      {"p: {after: {a: 1}}", "needs 'then'"},
      {"p: {count: {a: 1}, at-most: many}", "takes a number"},
      {"p: {count: {a: 1}, at-most: 1, per: 0s}", "per"},
      {"p: {never: {a: {match: '('}}}", "no regular expression"},
      {"p: {never: {a: {over: 2, under: 1}}}", "no number is both"},
      {"cache-holds: {never: {a: 1}}", "cannot be called"},
  }));
  CHECK_THROWS_WITH(expecting("properties: {" + yaml + "}"), Contains(message));
}

}  // namespace
}  // namespace notspot::testing
