// Commands, settings, memory, due readings, fades and onlookers.
#include <catch2/catch.hpp>

#include "tests/history/script.h"

namespace notspot::testing {
namespace {

TEST_CASE("a command must arrive once, by the time the link has been up for 2 min") {
  OneCheck check{Check::consistent_data};
  const std::string sent = "10 down; 20 cloud command-sent to=truck id=1; 100 up;";
  const std::string got = " truck command-received id=1;";
  CHECK(check(sent + "220" + got + "300 end") == "pass");
  CHECK(check(sent + "221" + got + "300 end") == "fail");
  CHECK(check.says(sent + "220 end") ==
        "truck had not received 1 command sent at 0:20 when its link had been up for 2 min");
  CHECK(check(sent + "219 end") == "inconc");
  CHECK(check("20 cloud command-sent to=truck id=1; 139 end") == "inconc");
  CHECK(check("20 cloud command-sent to=truck id=1; 140 end") == "fail");
  CHECK(check("20" + got + "30 end") == "fail");
  CHECK(check("10 down; 20 cloud command-sent to=truck id=1; 4000 up; 5000 end") == "none");
  CHECK(check(sent + "101" + got + "102" + got + "300 end") == "fail");
  check.expect.duplicates_allowed = true;
  CHECK(check(sent + "101" + got + "102" + got + "300 end") == "pass");
}

TEST_CASE("a command from a sender that is itself offline waits for both links") {
  const OneCheck check{Check::consistent_data};
  const std::string sent =
      "10 phone link-down; 20 phone command-sent to=truck id=1;"
      "500 phone link-up;";
  CHECK(check(sent + "620 truck command-received id=1; 700 end") == "pass");
  CHECK(check(sent + "620 end") == "fail");
}

TEST_CASE("a device must come to hold the setting, or a later one") {
  const OneCheck check{Check::consistent_data};
  const std::string changed =
      "10 down; 20 cloud setting-changed to=truck name=a value=1;"
      "30 cloud setting-changed to=truck name=a value=2; 100 up;";
  const auto applied = [](const std::string& t, const std::string& rest) {
    return t + " truck setting-applied " + rest + ";";
  };
  CHECK(check(changed + applied("101", "name=a value=2") + "300 end") == "pass");
  CHECK(check(changed + applied("101", "name=a value=1") + "300 end") == "fail");
  CHECK(check(changed + applied("101", "name=b value=2") + "300 end") == "fail");
  CHECK(check(changed + applied("221", "name=a value=2") + "300 end") == "fail");
  CHECK(check(changed + applied("101", "name=a value=2") + applied("102", "name=a value=1") +
              "300 end") == "fail");
  CHECK(check(changed + "219 end") == "inconc");
}

TEST_CASE("a memory limit fails when passed, and is not met by silence") {
  OneCheck check{Check::cache_holds};
  const auto holding = [](const std::string& memory) {
    return "10 down; 20 made 1;" + memory + "100 up; 101 kept 1; 300 end";
  };
  CHECK(check(holding("50 truck memory bytes=2001;")) == "pass");
  check.expect.cache_holds_memory = 2000;
  CHECK(check(holding("50 truck memory bytes=2000;")) == "pass");
  CHECK(check(holding("50 truck memory bytes=2001; 60 truck memory bytes=5;")) == "fail");
  CHECK(check(holding("")) == "inconc");
}

TEST_CASE("readings are due while sampling is on") {
  const OneCheck check{Check::cache_holds};
  const std::string start = "0 truck sampling-starts every=10; 5 made 1; 5 kept 1; 10 down;";
  CHECK_THAT(check.says(start + "35 made 2; 40 truck sampling-stops; 40 up; 41 kept 2; 300 end"),
             Catch::StartsWith("truck lost 2 readings due 0:15-0:25"));
  CHECK(check(start + "12 truck sampling-stops; 40 up; 300 end") == "none");
}

TEST_CASE("notices and order count from the end of a fade") {
  const OneCheck notice{Check::offline_notice};
  const std::string fading = "0 online; 10 truck link-down fade=30;";
  CHECK(notice(fading + "100 offline; 200 up; 300 end") == "pass");
  CHECK(notice(fading + "101 offline; 200 up; 300 end") == "fail");
  CHECK(notice(fading + "100 up; 300 end") == "none");
  const OneCheck order{Check::ordered_transactions};
  const std::string rest =
      "50 made 2; 60 made 3; 100 up; 101 kept 2; 102 kept 3; 103 kept 1; 300 end";
  CHECK(order(fading + "39 made 1;" + rest) == "pass");
  CHECK(order(fading + "40 made 1;" + rest) == "fail");
}

TEST_CASE("a device that stayed online is judged from another's return") {
  const OneCheck check{Check::smooth_return};
  const std::string away = "0 - step name=a; 10 van link-down;";
  CHECK(check(away + "100 van link-up; 101 made 1; 106 kept 1; 300 end") == "pass");
  CHECK(check.says(away + "100 van link-up; 101 made 1; 108 kept 1; 300 end") ==
        "truck, which stayed online, took over 5 s to deliver 1 reading made at 1:41, from 1 s "
        "after the return of van; the slowest took 7 s");
  CHECK(check(away + "90 made 1; 99 kept 1; 100 van link-up; 300 end") == "none");
  CHECK(check(away + "20 down; 95 up; 100 van link-up; 101 made 1; 108 kept 1; 300 end") == "none");
}

}  // namespace
}  // namespace notspot::testing
