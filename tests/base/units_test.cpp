#include "base/text/units.h"

#include <catch2/catch.hpp>

#include "base/random.h"
#include "base/text/text.h"

namespace notspot {
namespace {

using namespace std::chrono_literals;

TEST_CASE("a huge number of seconds keeps its sign") {
  CHECK(to_seconds(from_seconds(1e307)) == 1e12);
  CHECK(to_seconds(from_seconds(-1e307)) == -1e12);
}

TEST_CASE("durations need a known unit") {
  CHECK(parse_duration("250ms") == 250ms);
  CHECK(parse_duration("1.5 h") == 90min);
  CHECK(parse_duration("2min 30s") == 150s);
  CHECK(parse_duration("1d") == 24h);
  for (const char* bad :
       {"", "30", "s", "-1s", "5m", "1,5s", "30s 2min", "1.2.3s", "9999d", "nans"})
    CHECK_FALSE(parse_duration(bad));
}

TEST_CASE("a duration's token reads back as the same duration") {
  CHECK(duration_token(600s) == "10min");
  CHECK(duration_token(90s) == "90s");
  CHECK(duration_token(1500us) == "1.5ms");
  Random random{1};
  for (int i = 0; i < 200; ++i) {
    const Duration duration{random.below(1'000'000'000'000)};
    CHECK(parse_duration(duration_token(duration)) == duration);
  }
}

TEST_CASE("times are rounded for reading") {
  CHECK(format_duration(40ms) == "40 ms");
  CHECK(format_duration(2500ms) == "2.5 s");
  CHECK(format_duration(59990ms) == "1 min");
  CHECK(format_duration(1024s) == "17 min 4 s");
  CHECK(format_duration(3599800ms) == "1 h");
  CHECK(format_duration(50h) == "2 d 2 h");
  CHECK(format_clock(724s) == "12:04");
  CHECK(format_clock(1h + 724s) == "1:12:04");
  CHECK(format_seconds(12500ms) == "12.5");
  CHECK(format_seconds(100s) == "100");
  CHECK(format_seconds(1us) == "0.000001");
}

TEST_CASE("data rates need a known unit") {
  CHECK(parse_bandwidth("1.5Mbps") == Bandwidth{1'500'000});
  CHECK(parse_bandwidth("9600 bps") == Bandwidth{9600});
  for (const char* bad : {"1", "0bps", "1MB", "1mbps"}) CHECK_FALSE(parse_bandwidth(bad));
}

TEST_CASE("a suggestion is near, or there is none") {
  const std::vector<std::string> known{"threshold", "max-uses", "at"};
  CHECK(nearest("treshold", known) == "threshold");
  CHECK(nearest("MAX_USES", known) == "max-uses");
  CHECK(nearest("ta", known) == "at");
  CHECK_FALSE(nearest("colour", known));
  CHECK_FALSE(nearest("x", known));
}

TEST_CASE("users' text cannot steer a terminal") {
  CHECK(printable("冷\x1b[2J\n\xff") == "冷\\x1b[2J\\x0a\uFFFD");
}

}  // namespace
}  // namespace notspot
