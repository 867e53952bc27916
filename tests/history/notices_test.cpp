#include <catch2/catch.hpp>

#include "tests/history/script.h"

namespace notspot::testing {
namespace {

// "20 cloud offline" is cloud learning that of truck.
std::string told(const std::string& when_and_who, const std::string& state) {
  return when_and_who + " told-peer about=truck state=" + state + ";";
}

TEST_CASE("offline-notice judges what the user knows 60 s into an outage") {
  const OneCheck check{Check::offline_notice};
  CHECK(check("10 down; 70 offline; 100 up; 200 end") == "pass");
  CHECK(check("10 down; 70.001 offline; 100 up; 200 end") == "fail");
  CHECK(check("0 online; 10 down; 100 up; 200 end") == "fail");
  CHECK(check("5 offline; 10 down; 100 up; 200 end") == "pass");
  CHECK(check("10 down; 20 offline; 30 online; 100 up; 200 end") == "fail");
  CHECK(check("10 down; 20 offline; 71 online; 100 up; 200 end") == "pass");
  CHECK(check("10 down; 20 offline; 80 up; 90 online; 100 down; 200 up; 300 end") == "fail");
  CHECK(check.says("0 online; 10 down entry=lift exit=yard; 95 offline; 100 up; 200 end") ==
        "the user of truck had not been told that it was offline by 1:10, 1 min into the outage "
        "from lift to yard; the notice came after 1 min 25 s, at 1:35");
}

TEST_CASE("offline-notice judges only an outage that outlasts its limit") {
  const OneCheck check{Check::offline_notice};
  CHECK(check("0 online; 10 down; 70 up; 200 end") == "none");
  CHECK(check("0 online; 10 down; 70.001 up; 200 end") == "fail");
  CHECK(check("10 down; 11 offline; 30 up; 200 end") == "none");
  CHECK(check("0 online; 10 down; 50 up; 51 down; 100 up; 200 end") == "none");
  CHECK(check("0 online; 10 down; 69 end") == "inconc");
  CHECK(check("10 down; 20 offline; 69 end") == "inconc");
  CHECK(check("0 online; 10 down; 70 end") == "fail");
}

TEST_CASE("an outage is a maximal down interval") {
  const OneCheck check{Check::offline_notice};
  CHECK(check("0 online; 10 down; 50 down; 100 up; 200 end") == "fail");
  CHECK(check("0 online; 10 down; 50 up; 50 down; 100 up; 200 end") == "fail");
  CHECK(check("0 online; 5 up; 10 down; 20 up; 100 up; 200 end") == "none");
  CHECK(check("0 online; 10 van link-down; 200 end") == "none");
}

TEST_CASE("silence fails only a check that is named, once a notice was due") {
  for (const Check kind : {Check::offline_notice, Check::online_notice, Check::peers_told}) {
    const OneCheck check{kind};
    INFO(to_string(kind));
    CHECK(check("10 down; 200 up; 400 end") == "none");
    CHECK(check("10 down; 20 end") == "none");
    CHECK(check.named()("10 down; 200 up; 400 end") == "fail");
    CHECK(check.named()("10 down; 20 up; 400 end") == "none");
    CHECK(check.named()("0 made 1; 400 end") == "none");
  }
}

TEST_CASE("online-notice judges what the user knows 60 s after the return") {
  const OneCheck check{Check::online_notice};
  const std::string outage = "10 down; 20 offline; 100 up;";
  CHECK(check(outage + "160 online; 300 end") == "pass");
  CHECK(check(outage + "160.001 online; 300 end") == "fail");
  CHECK(check(outage + "110 online; 150 offline; 170 online; 300 end") == "fail");
  CHECK(check(outage + "160 end") == "fail");
  CHECK(check(outage + "159 end") == "inconc");
  CHECK(check(outage + "159 down; 170 up; 180 online; 300 end") == "pass");
  CHECK(check(outage + "160 down; 170 up; 180 online; 300 end") == "fail");
  CHECK(check(outage + "110 online; 160 down; 160 offline; 300 end") == "pass");
  CHECK(check(outage + "110 online; 159 offline; 160 down; 300 end") == "fail");
  CHECK(check(outage + "110 online; 160 offline; 161 down; 300 end") == "fail");
  CHECK(check("10 down; 100 up; 160 down; 160 offline; 300 end") == "none");
  CHECK(check("10 down; 20 offline; 300 end") == "none");
  CHECK(check("0 online; 10 down; 100 up; 300 end") == "none");
  CHECK(check.named()("0 online; 10 down; 100 up; 300 end") == "none");
}

TEST_CASE("online-notice does not let a late 'offline' stand") {
  const OneCheck check{Check::online_notice};
  CHECK(check("10 down; 20 up; 30 offline; 40 online; 300 end") == "pass");
  CHECK(check("10 down; 20 up; 30 offline; 300 end") == "fail");
  CHECK(check("10 down; 20 up; 200 offline; 300 end") == "fail");
  CHECK(check("10 down; 20 up; 200 offline; 210 online; 300 end") == "none");
  CHECK(check("0 offline; 1 online; 300 end") == "none");
  CHECK(check("0 offline; 300 end") == "fail");
  CHECK(check("0 online; 299 offline; 300 end") == "none");
}

TEST_CASE("peers-told judges both edges of an outage after 90 s") {
  const OneCheck check{Check::peers_told};
  const std::string learnt = "10 down;" + told("100 cloud", "offline") + "200 up;";
  CHECK(check(learnt + told("290 cloud", "online") + "400 end") == "pass");
  CHECK(check(learnt + told("291 cloud", "online") + "400 end") == "fail");
  CHECK(check(learnt + "289 end") == "inconc");
  CHECK(check("10 down;" + told("101 cloud", "offline") + "400 end") == "fail");
  CHECK(check(told("0 cloud", "online") + "10 down; 100 up; 400 end") == "none");
  CHECK(check("10 down;" + told("20 cloud", "offline") + "30 up; 400 end") == "fail");
}

TEST_CASE("peers-told asks it of every peer that is online") {
  const OneCheck check{Check::peers_told};
  const std::string start = told("0 van", "online");
  const std::string outage = "10 down;" + told("20 cloud", "offline");
  CHECK(check(start + outage + "300 end") == "fail");
  CHECK(check(start + "5 van link-down;" + outage + "300 end") == "pass");
  CHECK(check(start + outage + "50 van link-down; 60 van link-up; 300 end") == "pass");
  CHECK(check(start + "5 van link-down; 10 down; 300 end") == "none");
  CHECK(check("0 cloud told-peer about=van state=online; 10 down; 300 end") == "fail");
}

}  // namespace
}  // namespace notspot::testing
