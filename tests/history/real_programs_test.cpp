#include <fmt/core.h>

#include <catch2/catch.hpp>

#include "tests/history/script.h"

namespace notspot::testing {
namespace {

using Catch::Contains;

Judgement judged(const std::string& script) { return judge(history_from(script), {}); }

// Of a sensor that promises a reading every 10 s from t = 0. Its readings are all stored.
double never_logged(const std::vector<int>& times, std::map<int, std::string> others, int end) {
  for (const int t : times) others[t] += fmt::format("{0} made {0} program=s; {0} kept {0};", t);
  std::string script = "0 truck program-ready program=s every=10;";
  for (const auto& [t, events] : others) script += events;
  return judged(script + std::to_string(end) + " end").measurements["readings-never-logged"];
}

TEST_CASE("readings that were due and never logged are counted") {
  CHECK(never_logged({10, 20, 30}, {}, 39) == 0);
  CHECK(never_logged({9, 22, 30}, {}, 39) == 0);
  CHECK(never_logged({10, 50}, {}, 59) == 3);
  CHECK(never_logged({10}, {}, 59) == 3);
  CHECK(never_logged({}, {}, 100) == 9);
}

TEST_CASE("a stopped program owes no readings, and a restarted one does before it is ready") {
  const std::map<int, std::string> restart{{15, "15 truck program-stopped program=s;"},
                                           {55, "55 truck program-started program=s;"},
                                           {99, "99 truck program-ready program=s every=10;"}};
  CHECK(never_logged({10, 56, 66, 76, 86, 96}, restart, 100) == 0);
  CHECK(never_logged({10, 100}, restart, 105) == 3);  // At 70, 80 and 90 s.
}

TEST_CASE("readings dropped in silence in an outage are lost") {
  const std::string rest =
      "10 made 1 program=s; 10 kept 1; 15 down; 55 up; 60 made 2 program=s; "
      "60 kept 2; 61 truck program-stopped program=s; 300 end";
  CHECK(judged(rest).verdict == Verdict::pass);
  CHECK(OneCheck{Check::cache_holds}("0 truck program-ready program=s every=10;" + rest) == "fail");
}

TEST_CASE("what was collected at the end is judged for loss, and not for time") {
  const std::string made = "1 down; 2 made 1; 3 made 2; 4 up; 900 kept 2 collected=true;";
  CHECK(judged(made + "900 kept 1 collected=true; 900 end").verdict == Verdict::pass);
  CHECK(judged(made + "900 end").verdict == Verdict::fail);
}

TEST_CASE("a crash fails, lag settles nothing, and speed only screens") {
  const std::string good = "1 made 1; 2 kept 1; 300 - real-time max-lag=0.5 ";
  const std::string bad = "1 made 1; 300 - real-time max-lag=0.5 ";
  const auto outcome = [](const std::string& script) {
    const Judgement judgement = judged(script + "; 300 end");
    return std::pair{judgement.verdict, judgement.rerun};
  };
  CHECK(outcome(good + "lag=0.5") == std::pair{Verdict::pass, Rerun::no});
  CHECK(outcome(good + "lag=0.6") == std::pair{Verdict::inconc, Rerun::with_less_beside});
  CHECK(outcome(bad + "dropped=1") == std::pair{Verdict::inconc, Rerun::with_less_beside});
  CHECK(outcome(good + "speed=10") == std::pair{Verdict::inconc, Rerun::no});
  CHECK(outcome(good + "speed=10 accepted=true") == std::pair{Verdict::pass, Rerun::no});
  CHECK(outcome(bad + "speed=10 accepted=true") ==
        std::pair{Verdict::inconc, Rerun::at_real_speed});

  const Judgement crash = judged("1 made 1; 2 kept 1; 3 truck program-crashed output=oops; 3 end");
  CHECK(crash.verdict == Verdict::fail);
  CHECK_THAT(crash.remark, Contains("oops"));
}

TEST_CASE("a program's coverage is measured") {
  Judgement judgement = judged(
      "1 truck coverage percent=10; 2 truck coverage percent=40;"
      "2 truck coverage kind=branch covered=1 total=8; 3 end");
  CHECK(judgement.measurements["line-coverage"] == 40);
  CHECK(judgement.measurements["branch-coverage"] == 12.5);
}

}  // namespace
}  // namespace notspot::testing
