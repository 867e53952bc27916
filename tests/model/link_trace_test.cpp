#include "model/field/link_trace.h"

#include <catch2/catch.hpp>
#include <deque>

#include "base/text/text.h"
#include "model/field/shaper.h"
#include "tests/support/field.h"
#include "tests/support/scenarios.h"

namespace notspot::testing {
namespace {

using namespace std::chrono_literals;

std::string seconds_of(const std::vector<Interval>& intervals) {
  std::vector<std::string> texts;
  texts.reserve(intervals.size());
  for (const Interval& time : intervals)
    texts.push_back(format_seconds(time.begin) + "-" + format_seconds(time.end));
  return joined(texts, " ");
}

std::string played(const std::string& text, Duration until, const PlaybackSettings& settings = {}) {
  return seconds_of(Playback{parse_link_trace(text, "t"), settings}.outages(until, 100));
}

std::string trace_error(const std::string& text) {
  const std::string error = error_from([&] { parse_link_trace(text, "t"); });
  return error.substr(0, error.find('\n'));
}

TEST_CASE("a silence of over the gap is an outage, in each pass of a Mahimahi trace") {
  const std::string text = "500\n1500\n4000\n4000\n4100\n";
  CHECK(played(text, 10s) == "1.5-4 5.6-8.1 9.7-10");
  CHECK(played(text, 10s, {.repeat = false}) == "1.5-4");
  CHECK(played(text, 10s, {.gap = 2500ms}).empty());
  CHECK(played(text, 4s, {.gap = 999ms}) == "0.5-1.5 1.501-4");
}

TEST_CASE("the silence before a trace's first line counts, at the start and between passes") {
  CHECK(played("3000\n3500\n", 8s) == "0-3 3.5-6.5 7-8");
}

TEST_CASE("a part of a trace plays from the trial's start") {
  const std::string text = mahimahi_of({{100, 10'000}, {40'000, 60'000}}, 100);
  CHECK(played(text, 60s, {.from = 5s, .to = 45s}) == "5-35 45-60");
  CHECK(played(text, 20s, {.from = 30s, .repeat = false}) == "0-10");
  CHECK(played(text, 1h, {.from = 20s, .to = 21s}) == "0-3600");
}

TEST_CASE("a malformed Mahimahi trace is refused with its line") {
  CHECK(trace_error("1\n2\n\n  x3\n") == "t:4:3: error: 'x3' is not a millisecond");
  CHECK(trace_error("1\n-2\n") == "t:2:1: error: '-2' is not a millisecond");
  CHECK(trace_error("1\n2.5\n") == "t:2:1: error: '2.5' is not a millisecond");
  CHECK(trace_error("1\n2 3\n") == "t:2:1: error: '2 3' is not a millisecond");
  CHECK(trace_error("# a drive\n1000\n10") == "t:3:1: error: time goes backwards, from 1000 to 10");
  CHECK(trace_error("1\n99999999999999999999\n") ==
        "t:2:1: error: '99999999999999999999' is over the limit of ten years");
  CHECK(trace_error("0\n0\n") == "t:2:1: error: the trace lasts no time");
  CHECK(trace_error("\n") == "t:1:1: error: the trace is empty");
}

TEST_CASE("tables of every shape give the same outages") {
  const std::string text = GENERATE(
      "start,end,state\n0,60,up\n60,90.5,down\n90.5,100,up\n100,120,down\n120,130,up\n",
      "0,60,up\n60,70,down\n70,90.5,down\n90.5,100,up\n100,120,DOWN\n",
      "# two tunnels, going north\nState;Start;End\ndown;60;90,5\n\ndown;100;120\n",
      "start,end\n60,90.5\n100,120\n", "60,90.5\n100,120", "from\tto\n1min\t90.5s\n100s\t2min\n",
      "start,end,state\n0,60,up\n90.5,100,up\n120,130,up\n",
      "start_ms,duration_ms\n60000,30500\n100000,20000\n",
      "state,duration\nup,60\ndown,30.5\nup,9.5\ndown,20\n", "up,60\ndown,30.5\nup,9.5\ndown,20\n",
      "time,connected\n0,1\n60,0\n90.5,1\n100,0\n120,1\n",
      "0,up\n60,down\n90.5,up\n100,down\n120,up\n",
      "time,state\n2024-05-01T23:59:00Z,online\n2024-05-02T00:00:00Z,offline\n"
      "2024-05-02T00:00:30.5Z,online\n2024-05-02T00:00:40Z,offline\n2024-05-02T00:01:00Z,online\n");
  INFO(text);
  CHECK(played(text, 1h) == "60-90.5 100-120");
}

TEST_CASE("a table plays once, unless it is to repeat") {
  const std::string text = "state,duration\ndown,1\nup,8\ndown,0.5\n";
  CHECK(played(text, 20s) == "0-1 9-9.5");
  CHECK(played(text, 20s, {.repeat = true}) == "0-1 9-10.5 18.5-20");
}

TEST_CASE("a malformed table is refused with its line") {
  const std::string head = "start,end,state\n0,10,up\n";
  CHECK(trace_error(head + "10,20,dwon\n") == "t:3:7: error: 'dwon' is not a state");
  CHECK(trace_error(head + "10,soon,down\n") == "t:3:4: error: 'soon' is not a time");
  CHECK(trace_error(head + "20,15,down\n") == "t:3:1: error: the interval ends before it starts");
  CHECK(trace_error(head + "5,15,down\n") ==
        "t:3:1: error: the interval starts before that of line 2 is over");
  CHECK(trace_error(head + "15,20,down\n") ==
        "t:3:1: error: nothing says how the link is in the 5 s before this row");
  CHECK_THAT(trace_error(head + "10\n"), Catch::StartsWith("t:3:"));
  CHECK(trace_error("start,end\n-5,3\n") == "t:2:1: error: a time cannot be negative");
  CHECK(trace_error("60,up\n30,down\n") ==
        "t:1:1: error: without a header, the meaning of these columns is unclear");
  CHECK(trace_error("start,end,how\n0,10,up\n") ==
        "t:1:1: error: there is a column 'how', but none called 'state'");
  CHECK(trace_error("a,b\n1,2\n") ==
        "t:1:1: error: the header does not name the columns of an interval");
  CHECK(trace_error("start,end\n") == "t:1:1: error: the trace has no rows");
}

TEST_CASE("packets leave when a queue that is served chance by chance lets them") {
  Random random{static_cast<Seed>(GENERATE(range(0, 30)))};
  LinkTrace trace;
  for (int i = 0; i < 8; ++i) trace.chances.push_back(trace.length += 1ms * random.below(6));
  trace.chances.push_back(trace.length += 1ms);
  std::deque<std::pair<Duration, std::size_t>> packets;
  Duration t{};
  for (int i = 0; i < 200; ++i)
    packets.emplace_back(t += 500us * random.below(9), 750 * (1 + random.below(4)) - i % 2 * 700);

  const Playback playback{trace, {}};
  Shaper shaper{&playback, 1h, {1}};
  std::vector<Duration> left;
  left.reserve(packets.size());
  for (const auto& [arrival, bytes] : packets) left.push_back(*shaper.admit(arrival, bytes));

  std::vector<Duration> expected;
  for (Duration pass{}; !packets.empty(); pass += trace.length) {
    for (const Duration chance : trace.chances) {
      for (std::size_t room = 1500;
           room > 0 && !packets.empty() && packets[0].first <= pass + chance;) {
        const std::size_t part = std::min(room, packets[0].second);
        room -= part;
        packets[0].second -= part;
        if (packets[0].second > 0) continue;
        expected.push_back(pass + chance);
        packets.pop_front();
      }
    }
  }
  CHECK((left == expected));
}

TEST_CASE("before and after its trace, a link has its steady rate, and its queue has a limit") {
  const Playback playback{parse_link_trace("1000\n60000\n", "t"), {}};
  Shaper shaper{&playback, 10s, {8000}};
  CHECK(shaper.admit(-5s, 100) == -4900ms);
  CHECK(shaper.admit(0s, 100) == 1s);
  CHECK(shaper.admit(2s, 100) == 10100ms);
  for (int i = 1; i < 1000; ++i) shaper.admit(3s, 1);
  CHECK_FALSE(shaper.admit(3s, 1));
  CHECK(shaper.admit(20s, 100) == 20100ms);
}

TEST_CASE("a trace's keys are checked") {
  const auto error = [](const std::string& link) {
    const std::string text = error_from([&] {
      scenario_with("devices: {d: {link: " + link + "}}\n" + sketch("S->E"), {{"a", "5\n"}});
    });
    return text.substr(0, text.find('\n'));
  };
  CHECK(error("{trace: a}") == "no error");
  CHECK(error("{trace: gone}") == "test.yaml:1:29: error: there is no file gone");
  CHECK(error("{kind: wifi, trace: a}") ==
        "test.yaml:1:41: error: only a plain link can replay a trace");
  CHECK(error("{trace: {gap: 5s}}") == "test.yaml:1:29: error: the trace has no file");
  CHECK(error("{trace: {file: a, up: a}}") ==
        "test.yaml:1:43: error: 'file' is for both directions");
  CHECK(error("{trace: {up: a, from: 1s}}") ==
        "test.yaml:1:34: error: 'from' is past the trace's end, at 5 ms");
}

}  // namespace
}  // namespace notspot::testing
