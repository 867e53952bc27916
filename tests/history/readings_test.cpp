#include <catch2/catch.hpp>

#include "tests/history/script.h"

namespace notspot::testing {
namespace {

TEST_CASE("a reading from an outage is lost once the link has been up for 2 min") {
  for (const Check kind : {Check::cache_holds, Check::cache_delivered}) {
    const OneCheck check{kind};
    INFO(to_string(kind));
    const std::string cached = "10 down; 20 made 1; 100 up;";
    CHECK(check(cached + "220 kept 1; 300 end") == "pass");
    CHECK(check(cached + "101 kept 1; 102 end") == "pass");
    CHECK(check(cached + "220.001 kept 1; 300 end") == "fail");
    CHECK(check(cached + "220 end") == "fail");
    CHECK(check(cached + "219 end") == "inconc");
    CHECK(check(cached + "150 truck heartbeat") == "inconc");
    CHECK(check(cached + "150 end; 160 kept 1") == "inconc");
    CHECK(check(cached + "110 cloud stored source=van id=1; 300 end") == "fail");
    CHECK(check("10 down; 20 made 1; 1000 end") == "inconc");
    CHECK(check("5 made 1; 10 down; 100 up; 100 made 2; 400 end") == "none");
    CHECK(check("10 made 1; 10 down; 100 up; 400 end") == "fail");
  }
}

TEST_CASE("a break in the link starts a reading's wait afresh") {
  const OneCheck check{Check::cache_delivered};
  const std::string cached = "10 down; 20 made 1; 100 up;";
  CHECK(check(cached + "219 down; 230 up; 350 kept 1; 400 end") == "pass");
  CHECK(check(cached + "220 down; 230 up; 231 kept 1; 400 end") == "fail");
  CHECK(check(cached + "200 down; 210 up; 310 down; 320 up; 420 end") == "inconc");
}

TEST_CASE("the cache need hold only for outages of up to an hour") {
  for (const Check kind : {Check::cache_holds, Check::cache_delivered}) {
    const OneCheck check{kind};
    CHECK(check("0 down; 20 made 1; 3600 up; 4000 end") == "fail");
    CHECK(check("0 down; 20 made 1; 3601 up; 4000 end") == "none");
    CHECK(check("0 down; 20 made 1; 4000 end") == "none");
  }
}

TEST_CASE("a loss is told with its place, its times and its evidence") {
  const OneCheck check{Check::cache_holds};
  const std::string steps =
      "700 truck step name=freezer; 700 down; 724 made 1; 750 truck step name=ramp; 761 made 2;"
      "800 up; 800 truck step name=dock;";
  const Finding finding = check.finding(steps + "1000 end");
  REQUIRE(finding.problems.size() == 1);
  CHECK(finding.problems[0].message ==
        "truck lost 2 readings made 12:04-12:41 in the outage from freezer to ramp");
  CHECK(finding.problems[0].evidence == std::vector<std::size_t>{1, 2, 4, 5});
  CHECK_THAT(check.says(steps + "960 kept 2; 1000 end"),
             Catch::Contains("1 of them did arrive, but late, by 16:00"));
}

TEST_CASE("consistent-data finds altered, invented and lost readings") {
  const OneCheck check{Check::consistent_data};
  CHECK(check("1 made 1 value=5; 2 kept 1 value=5; 3 end") == "pass");
  CHECK(check("1 made 1 value=5; 2 kept 1 value=6; 3 end") == "fail");
  CHECK(check("1 made 1 value=5; 2 kept 1; 3 end") == "pass");
  CHECK(check("1 made 1; 2 kept 1; 2 kept 2; 3 end") == "fail");
  CHECK(check("1 kept 1; 1.001 made 1; 3 end") == "pass");
  CHECK(check("1 made 1; 121 end") == "fail");
  CHECK(check("1 made 1; 122 kept 1; 200 end") == "fail");
  CHECK(check("1 made 1; 120 end") == "inconc");
  CHECK(check("1 made 1; 6 end") == "none");
  CHECK(check("1 made 1; 2 kept 1; 3 made 2; 100 end") == "inconc");
  CHECK(check("1 made 1; 2 kept 1; 3 made 2; 8 end") == "pass");
  CHECK(check("1 made 1; 2 down; 500 up; 620 kept 1; 700 end") == "pass");
  CHECK(check("1 made 1; 2 down; 500 up; 620 end") == "fail");
  CHECK(check("0 down; 1 made 1; 10 up; 500 end") == "none");
}

TEST_CASE("duplicates fail unless allowed, and only the first copy is judged") {
  OneCheck check{Check::consistent_data};
  const std::string twice = "1 made 1 value=5; 2 kept 1 value=5; 3 kept 1 value=6; 4 end";
  CHECK(check.says(twice) ==
        "truck had 1 reading stored again at 0:03, with 1 extra copy of reading 1");
  check.expect.duplicates_allowed = true;
  CHECK(check(twice) == "pass");
  CHECK(check("1 made 1 value=5; 2 kept 1 value=6; 3 kept 1 value=5; 4 end") == "fail");
}

TEST_CASE("an id that is used again names another reading") {
  const OneCheck check{Check::consistent_data};
  CHECK(check("1 made 1 value=a; 2 kept 1 value=a; 3 made 1 value=b; 4 kept 1 value=b; 500 end") ==
        "pass");
  CHECK(check("1 made 1; 2 kept 1; 3 made 1; 500 end") == "fail");
  CHECK(check("1 made 1; 2 kept 1; 3 kept 1; 4 made 1; 5 end") == "fail");
  CHECK(check.says("1 made 1 value=a; 3 made 1 value=b; 4 kept 1 value=b; 500 end") ==
        "truck lost 1 reading made at 0:01 while its link was up");
}

TEST_CASE("smooth-return times the readings made from 60 s after a return") {
  const OneCheck check{Check::smooth_return};
  const std::string back = "10 down; 100 up;";
  CHECK(check(back + "160 made 1; 165 kept 1; 300 end") == "pass");
  CHECK(check(back + "160 made 1; 165.001 kept 1; 300 end") == "fail");
  CHECK(check(back + "159 made 1; 200 kept 1; 300 end") == "none");
  CHECK(check(back + "160 made 1; 170 end") == "fail");
  CHECK(check(back + "160 made 1; 164 end") == "none");
  CHECK(check(back + "160 made 1; 162 down; 200 up; 201 kept 1; 300 end") == "none");
  CHECK(check(back + "160 made 1; 161 kept 1; 200 kept 1; 300 end") == "pass");
  CHECK(check(back + "150 down; 151 up; 170 made 1; 190 kept 1; 300 end") == "none");
  CHECK(check("100 made 1; 110 kept 1; 300 end") == "none");
}

TEST_CASE("a run's verdict is the worst that a check gave") {
  const auto verdict = [](const std::string& script, const Expectations& expect = {}) {
    return judge(history_from(script), expect).verdict;
  };
  CHECK(verdict("") == Verdict::none);
  CHECK(verdict("1 made 1; 2 kept 1; 3 end") == Verdict::pass);
  CHECK(verdict("1 made 1; 2 kept 1; 3 down; 4 made 2; 5 end") == Verdict::inconc);
  CHECK(verdict("2 kept 1; 3 down; 4 made 2; 5 end") == Verdict::fail);
  CHECK(verdict("2 kept 1; 3 end", {.off = {Check::consistent_data}}) == Verdict::none);
  CHECK_THROWS(verdict("1 truck produced"));
}

TEST_CASE("a run is measured") {
  const Judgement judgement = judge(
      history_from("10 down; 20 made 1; 25 offline; 30 made 2; 40 cloud told-peer about=truck "
                   "state=offline; 50 made 3; 100 up; 102 online; 103 kept 1; 107 kept 2;"
                   "108 kept 2; 400 end"),
      {});
  const std::map<std::string, double> expected{
      {"cache-held", 40},       {"longest-outage", 90},       {"outages", 1},
      {"peak-backlog", 3},      {"readings-duplicated", 1},   {"readings-lost", 1},
      {"readings-produced", 3}, {"readings-stored", 2},       {"time-to-drain", 7},
      {"time-to-notice", 15},   {"time-to-notice-return", 2}, {"time-to-tell-peers", 30}};
  CHECK(judgement.measurements == expected);
}

TEST_CASE("the cache's span is found whichever end it drops") {
  const std::string made = "0 down; 0 made 1; 10 made 2; 20 made 3; 30 made 4; 40 up;";
  const auto held = [&made](const std::string& kept) {
    return judge(history_from(made + kept + "400 end"), {}).measurements.at("cache-held");
  };
  CHECK(held("41 kept 1; 41 kept 2; 41 kept 3;") == 30);
  CHECK(held("41 kept 2; 41 kept 3; 41 kept 4;") == 30);
  CHECK(held("41 kept 1; 41 kept 2; 41 kept 3; 41 kept 4;") == 40);
  CHECK(held("") == 0);
}

}  // namespace
}  // namespace notspot::testing
