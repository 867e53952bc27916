#include <catch2/catch.hpp>

#include "tests/history/script.h"

namespace notspot::testing {
namespace {

TEST_CASE("atomic-transactions fails on a lost step or a repeated one") {
  OneCheck check{Check::atomic_transactions};
  CHECK(check("1 txn a 1 2; 2 txn a 2 2; 3 end") == "pass");
  CHECK(check("1 txn a 2 2; 2 txn a 1 2; 3 end") == "pass");
  CHECK(check("1 txn a 1 2; 121 end") == "fail");
  CHECK(check("1 txn a 2 2; 121 end") == "fail");
  CHECK(check("1 txn a 1 2; 2 txn b 2 2; 200 end") == "fail");
  CHECK(check("1 txn a 1 2; 2 cloud txn-step source=van txn=a n=2 of=2; 200 end") == "fail");
  CHECK(check("1 txn a 1 2; 122 txn a 2 2; 200 end") == "fail");
  CHECK(check("1 txn a 1 2; 2 down; 500 up; 620 txn a 2 2; 700 end") == "pass");
  CHECK(check("1 made 1; 200 end") == "none");
  check.expect.duplicates_allowed = true;
  CHECK(check.says("1 txn a 1 2; 2 txn a 1 2; 3 txn a 2 2; 4 end") ==
        "step 1 of transaction a of truck took effect twice, at 0:01 and at 0:02");
}

TEST_CASE("a transaction that the end cuts short is undecided near an outage, or if overdue") {
  for (const Check kind : {Check::atomic_transactions, Check::ordered_transactions}) {
    const OneCheck check{kind};
    INFO(to_string(kind));
    CHECK(check("1 txn a 1 2; 61 end") == "none");
    CHECK(check("1 txn a 1 2; 62 end") == "inconc");
    CHECK(check("1 txn a 1 2; 2 down; 1000 end") == "inconc");
    CHECK(check("1 txn a 1 2; 2 down; 50 up; 100 end") == "inconc");
    CHECK(check("2 down; 50 up; 51 txn a 1 2; 100 end") == "inconc");
    CHECK(check("2 down; 50 up; 170 txn a 1 2; 180 end") == "none");
  }
}

TEST_CASE("ordered-transactions holds steps to their order") {
  const OneCheck check{Check::ordered_transactions};
  CHECK(check("1 txn a 1 2; 1 txn b 1 2; 2 txn b 2 2; 3 txn a 2 2; 4 end") == "pass");
  CHECK(check("1 txn a 2 2; 1 txn a 1 2; 4 end") == "fail");
  CHECK(check("1 txn a 1 2; 2 txn a 2 2; 3 txn a 1 2; 4 end") == "pass");
}

TEST_CASE("ordered-transactions sums the connected time") {
  const OneCheck check{Check::ordered_transactions};
  const std::string broken = "0 txn a 1 2; 50 down; 1000 up; 1050 down; 2000 up;";
  CHECK(check(broken + "2020 txn a 2 2; 3000 end") == "pass");
  CHECK(check(broken + "2021 txn a 2 2; 3000 end") == "fail");
  CHECK(check(broken + "2020 end") == "inconc");
  CHECK(check(broken + "2021 end") == "fail");
}

TEST_CASE("ordered-transactions orders one outage's readings among themselves") {
  const OneCheck check{Check::ordered_transactions};
  const std::string cached = "10 down; 20 made 9; 30 made 10; 40 up;";
  CHECK(check(cached + "41 kept 9; 41 kept 10; 300 end") == "pass");
  CHECK(check(cached + "41 kept 10; 41 kept 9; 300 end") == "fail");
  CHECK(check(cached + "41 made 11; 41 kept 11; 42 kept 9; 43 kept 10; 300 end") == "pass");
  CHECK(check(cached + "41 kept 9; 42 kept 10; 43 kept 9; 300 end") == "pass");
  CHECK(check(cached + "41 down; 42 made 11; 43 up; 44 kept 11; 45 kept 9; 46 kept 10; 300 end") ==
        "pass");
  CHECK(check(cached + "41 kept 10; 50 end") == "inconc");
  CHECK(check(cached + "41 kept 10; 300 end") == "none");
  CHECK(check("1 made 1; 2 made 2; 3 kept 2; 4 kept 1; 300 end") == "none");
}

}  // namespace
}  // namespace notspot::testing
