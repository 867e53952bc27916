// Histories that once gave a false pass or a false alarm, and others of their kinds.
#include <fmt/core.h>

#include <catch2/catch.hpp>

#include "history/history_file.h"
#include "history/json_text.h"
#include "tests/history/script.h"
#include "tests/support/places.h"

namespace notspot::testing {
namespace {

using Catch::Contains;

Judgement judged_case(const std::string& name, const Expectations& expect = {}) {
  return judge(read_history(source_dir() / "tests/history/cases" / (name + ".jsonl")), expect);
}

std::string run_verdict(const std::string& script, const Expectations& expect = {}) {
  return std::string{to_string(judge(history_from(script), expect).verdict)};
}

std::string all_said(const Judgement& judgement) {
  std::string text;
  for (const Finding& finding : judgement.findings) text += finding.summary + "\n";
  for (const Caveat& caveat : judgement.caveats)
    text +=
        fmt::format("{} {}: {}; {}\n", caveat.count, caveat.name, caveat.message, caveat.remedy);
  return text;
}

std::string all_said(const std::string& script) {
  return all_said(judge(history_from(script), {}));
}

const Expectations repeats_allowed{.duplicates_allowed = true};

TEST_CASE("values compare exactly") {
  for (const std::string name : {"iccid-nested", "ns-time-float", "missing"})
    CHECK(judged_case("altered-values-equal-value-" + name).verdict == Verdict::fail);
  CHECK(same_value("1500", "1.50e3"));
  CHECK(same_value("0.015", "15E-3"));
  CHECK(same_value("-0.0", "0"));
  CHECK(same_value(R"({"a":[1,{"b":2.0}],"c":"x:"})", R"({"c": "x:", "a": [1.0, {"b": 2}]})"));
  CHECK(same_value("100000000000000000000000", "1e23"));
  CHECK(!same_value("0.1", "0.10000000000000001"));
  CHECK(!same_value("9007199254740993", "9007199254740992.0"));
  CHECK(!same_value("1e-400", "0"));
  CHECK(!same_value("[1,2]", "[2,1]"));
  CHECK(!same_value("[1]", R"(["1"])"));
  CHECK(!same_value("-1", "1"));
  CHECK(!same_value("017", "17"));
  CHECK_THAT(all_said("1 made 1 value=5; 2 kept 1; 3 end"), !Contains("unaltered"));
}

TEST_CASE("a number is the same id however it is spelt, and a text is not") {
  CHECK(judged_case("float-id-false-alarm").verdict == Verdict::pass);
  const auto matches = [](const std::string& made, const std::string& kept) {
    const std::string text = R"({"t":1,"device":"a","event":"produced","id":)" + made + "}\n" +
                             R"({"t":2,"device":"b","event":"stored","source":"a","id":)" + kept +
                             "}\n";
    return judge(parse_history(text, "h"), {}).verdict == Verdict::pass;
  };
  CHECK(matches("1000", "1e3"));
  CHECK(matches(R"("17.0")", "17"));
  CHECK(matches("17.50", R"("17.5")"));
  CHECK(!matches(R"("1.1")", R"("1.10")"));
  CHECK(!matches("17", R"("017")"));
  CHECK(!matches("9007199254740993", "9007199254740992.0"));
}

// A reading a second, a tunnel from 30 s to 60 s, and a restart at 45 s that loses the cache.
std::string counting_afresh() {
  std::multimap<double, std::string> events{{30, "down"}, {44.9, "truck restart"}, {60, "up"}};
  for (int t = 0; t < 120; ++t) {
    const std::string id = std::to_string(t < 45 ? t + 1 : t - 44);
    events.emplace(t, "made " + id);
    if (t < 30 || t >= 45) events.emplace(t < 30 || t > 62 ? t + 0.1 : 62.5, "kept " + id);
  }
  std::string script;
  for (const auto& [t, event] : events) script += fmt::format("{} {};", t, event);
  return script + "120 end";
}

TEST_CASE("new readings are not credited to lost ones of the same id") {
  for (const int within : {50, 180}) {
    const Expectations expect{.cache_delivered_within = std::chrono::seconds{within},
                              .duplicates_allowed = true};
    const std::string rest = within == 50 ? "" : "; 400 end";
    const OneCheck check{Check::cache_holds, expect};
    CHECK(check(counting_afresh() + rest) == "fail");
    CHECK(check.says(counting_afresh() + rest) ==
          "truck lost 15 readings made 0:30-0:44 in the outage of 0:30-1:00; the loss ends at the "
          "restart at 0:44");
    CHECK(OneCheck{Check::consistent_data, expect}(counting_afresh() + rest) != "fail");
  }
}

TEST_CASE("an id that is used again raises no false alarm") {
  CHECK(judged_case("reused-id-false-alarm-duplicate", repeats_allowed).verdict == Verdict::pass);
  const Judgement after_loss = judged_case("reused-id-false-alarm-after-allowed-loss");
  CHECK(after_loss.verdict == Verdict::pass);
  CHECK_THAT(all_said(after_loss), Contains("2 readings-lost-unjudged"));
  // A backlog may well arrive just after another namesake is made.
  CHECK(run_verdict("1 down; 2 made 1; 3 up; 20 made 1; 20.1 kept 1; 20.2 kept 1; 400 end") ==
        "inconc");
}

TEST_CASE("a pass needs every matching to pass, and a fail every one to fail") {
  // The second copy is the new reading, or the old one again, whose acknowledgement was cut off.
  const std::string cut = "9 made 1; 9.9 kept 1; 10 down; 12 truck restart; 13 made 1; 20 up;";
  for (const Expectations& expect : {Expectations{}, repeats_allowed}) {
    CHECK(run_verdict(cut + "21 kept 1; 400 end", expect) == "inconc");
    CHECK(run_verdict(cut + "400 end", expect) == "fail");
    CHECK(run_verdict(cut + "141 kept 1; 400 end", expect) == "fail");
  }
  CHECK_THAT(all_said(cut + "21 kept 1; 400 end"), Contains("log ids that outlast a restart"));
  CHECK(run_verdict(cut + "21 kept 1; 22 kept 1; 400 end") == "fail");

  // Long after its acknowledgement, only software that may repeat itself sends it again.
  const std::string calm = "1 made 1; 2 kept 1; 10 down; 12 truck restart; 13 made 1; 20 up;";
  CHECK(run_verdict(calm + "21 kept 1; 400 end") == "pass");
  CHECK(run_verdict(calm + "21 kept 1; 400 end", repeats_allowed) == "inconc");

  // One of the two is lost, unless the copy is of the one that nothing excuses.
  const std::string excused = "0 down; 1 made 1; 4000 up; 4001 down; 4002 made 1; 4003 up;";
  CHECK(run_verdict(excused + "4004 kept 1; 5000 end") == "inconc");
  const std::string both = "0 down; 1 made 1; 2 made 1; 3 up; 4 kept 1;";
  CHECK(run_verdict(both + "400 end") == "fail");
  CHECK(run_verdict(both + "5 kept 1; 400 end") == "inconc");
  CHECK(run_verdict("0 made 1; 1 down; 2 made 1; 3 up; 4 kept 1; 400 end",
                    {.off = {Check::consistent_data}}) == "inconc");
}

TEST_CASE("commands and transactions may be counted afresh too") {
  const OneCheck data{Check::consistent_data, repeats_allowed};
  const std::string sent = " cloud command-sent to=truck id=1;";
  const std::string got = " truck command-received id=1;";
  CHECK(data("1" + sent + "2" + got + "3 down; 4" + sent + "9 up; 10" + got + "400 end") ==
        "inconc");
  CHECK(data("1" + sent + "2" + got + "3" + got + "50" + sent + "400 end") == "fail");

  const OneCheck whole{Check::atomic_transactions};
  const std::string first = "1 txn a 1 2; 2 txn a 2 2;";
  CHECK(whole(first + "3 truck restart; 4 txn a 1 2; 5 txn a 2 2; 400 end") == "inconc");
  CHECK(whole(first + "3 truck restart; 4 txn a 1 2; 400 end") == "fail");
  CHECK(whole(first + "3 truck restart; 4 txn a 2 2; 5 end") == "fail");
  CHECK(whole(first + "3 van restart; 4 txn a 1 2; 5 txn a 2 2; 400 end") == "fail");
  CHECK(whole(first + "3 truck restart; 4 txn a 1 1; 400 end") == "pass");
}

TEST_CASE("nothing is delivered before it was made") {
  const Judgement judgement = judged_case("copy-before-its-origin-reading");
  CHECK(judgement.verdict == Verdict::inconc);
  CHECK_THAT(all_said(judgement), Contains("stale"));
  CHECK(run_verdict("10 down; 20 kept 1; 50 made 1; 60 up; 400 end") == "inconc");
  CHECK(run_verdict("1 kept 1; 2 truck restart; 3 made 1; 400 end") == "inconc");
  CHECK(
      run_verdict("1 truck command-received id=1; 50 cloud command-sent to=truck id=1; 400 end") ==
      "inconc");
}

TEST_CASE("a device cannot vouch for an arrival across a dead link") {
  const auto own = [](const std::string& t) { return t + " truck stored source=truck id=1;"; };
  CHECK(run_verdict("1 down; 2 made 1;" + own("2") + "9 up; 400 end") == "inconc");
  CHECK(run_verdict("0 made 1; 1 down;" + own("8") + "9 up; 400 end") == "inconc");
  CHECK(run_verdict("1 down; 2 made 1;" + own("2") + "9 up; 10 kept 1; 400 end") == "pass");
  // An acknowledgement that it logs is as good as the back end's word.
  CHECK(run_verdict("1 down; 2 made 1; 9 up;" + own("10") + "400 end") == "pass");
  CHECK(run_verdict("1 down drop=dns; 2 made 1;" + own("2") + "9 up; 400 end") == "pass");
  CHECK(run_verdict("1 down; 8 truck txn-step source=truck txn=a n=1 of=1; 9 up; 400 end") ==
        "inconc");
}

TEST_CASE("what is overdue at the end leaves no verdict, and says what to do") {
  const std::string fine = "0 made 0; 1 kept 0;";
  for (const std::string missing :
       {"10 made 1;", "10 cloud command-sent to=truck id=1;",
        "10 cloud setting-changed to=truck value=1;", "10 txn a 2 2;"}) {
    INFO(missing);
    const Expectations expect{.off = {Check::ordered_transactions}};
    CHECK(run_verdict(fine + missing + "15 end", expect) == "pass");
    CHECK(run_verdict(fine + missing + "15.1 end", expect) == "inconc");
    CHECK(run_verdict(fine + missing + "130 end", expect) == "fail");
    CHECK_THAT(all_said(fine + missing + "16 end"), Contains("lengthen 'recover'"));
  }
  CHECK(run_verdict(fine + "10 made 1; 70 end", {.off = {Check::smooth_return}}) == "pass");
  CHECK(run_verdict(fine + "10 made 1; 71 end", {.off = {Check::smooth_return}}) == "inconc");
}

TEST_CASE("what a limit excuses is counted") {
  const Judgement judgement = judged_case("commands-lost-silently-long-outage");
  CHECK(judgement.verdict == Verdict::pass);
  REQUIRE(judgement.caveats.size() == 1);
  CHECK(judgement.caveats[0].kind == Caveat::Kind::excused);
  CHECK_THAT(all_said(judgement), Contains("1 commands-lost-unjudged"));
  CHECK_THAT(all_said("0 down; 1 made 1; 2 made 2; 3 made 3; 4000 up; 4500 kept 1; 5000 end"),
             Contains("2 readings-lost-unjudged") && Contains("1 readings-late-unjudged"));
}

TEST_CASE("a setting must stay applied") {
  CHECK(judged_case("setting-reverts").verdict == Verdict::fail);
  const OneCheck check{Check::consistent_data};
  const std::string set =
      "1 cloud setting-changed to=truck value=5; 2 truck setting-applied value=5;";
  const std::string relapse = "200 truck setting-applied value=0;";
  const std::string again = " truck setting-applied value=5.0;";
  CHECK(check(set + "200" + again + "400 end") == "pass");
  CHECK(check.says(set + relapse + "201" + again + "400 end") ==
        "truck did not keep the change to its setting made at 0:01: it gave the value up at 3:20");
  // After a restart it has as long to fetch the value as it had at first.
  const std::string restarted = set + "199 truck restart;" + relapse;
  CHECK(check(restarted + "320" + again + "400 end") == "pass");
  CHECK(check(restarted + "321" + again + "400 end") == "fail");
  CHECK(check(restarted + "319 end") == "inconc");
  CHECK(check(restarted + "201" + again + "350 truck setting-applied value=0; 351 end") == "fail");
}

// Made and stored `gap` apart for 100 s, under the promise of one a second.
double never_logged_at(double gap) {
  std::string script = "0 truck sampling-starts every=1;";
  for (int id = 0; id * gap <= 100; ++id)
    script += fmt::format("{0} made {1}; {0} kept {1};", id * gap, id + 1);
  return judge(history_from(script), {}).measurements["readings-never-logged"];
}

TEST_CASE("a change of rate counts, and slow sampling adds up") {
  CHECK(judged_case("sampling-rate-change-faster").verdict == Verdict::fail);
  const std::string start = "0 truck sampling-starts every=1; 0.5 made 1; 0.5 kept 1;";
  CHECK(run_verdict(start + "1 truck sampling-starts every=600; 400 end") == "pass");
  CHECK(run_verdict(start + "1 truck sampling-starts every=0; 400 end") == "pass");
  CHECK(run_verdict(start + "1 truck sampling-starts every=1; 400 end") == "fail");
  CHECK(never_logged_at(1.09) == 0);
  CHECK(never_logged_at(1.2) == 8);   // 83 pauses, each 0.1 s over the allowance, less 250 ms.
  CHECK(never_logged_at(1.8) == 38);  // 55 of 0.7 s.
}

TEST_CASE("a restart begins the wait for a notice afresh") {
  const OneCheck peers{Check::peers_told};
  const auto hears = [](int t, const char* state) {
    return fmt::format("{} cloud told-peer about=truck state={};", t, state);
  };
  const std::string stopped = hears(0, "online") +
                              "20 down; 30 up; 115 truck restart; 115 truck sampling-stops;" +
                              hears(115, "offline") + "125 truck sampling-starts every=1000;";
  CHECK(peers(stopped + hears(125, "online") + "400 end") == "pass");
  CHECK(peers(stopped + hears(215, "online") + "400 end") == "pass");
  CHECK(peers(stopped + hears(216, "online") + "400 end") == "fail");

  const OneCheck user{Check::offline_notice};
  const std::string paused =
      "0 online; 10 down; 30 truck program-stopped program=a; 75 truck program-started program=a;";
  CHECK(user(paused + "115 offline; 200 up; 400 end") == "pass");
  CHECK(user(paused + "116 offline; 200 up; 400 end") == "fail");
  CHECK(OneCheck{Check::smooth_return}("1 down; 2 up; 90 made 1; 90 truck restart; 99 kept 1") ==
        "none");
}

TEST_CASE("an event that nothing reads, or a line that was dropped, is never silent") {
  CHECK_THAT(all_said(judged_case("check-without-outage-underscore")),
             Contains("'link_down' events were logged, which no check reads; did you mean "
                      "'link-down'?"));
  CHECK_THAT(all_said("1 truck toldUser; 2 truck toldUser; 3 truck stop"),
             Contains("2 events-unread") && Contains("'told-user'?") && !Contains("'step'?"));
  const std::string fine = "0 made 0; 1 kept 0;";
  CHECK(run_verdict(fine + "2 truck line-dropped") == "pass");
  CHECK_THAT(all_said(fine + "2 truck line-dropped lines=7"), Contains("7 lines-dropped"));
  CHECK(run_verdict(fine + "2 truck line-dropped spoils=true") == "inconc");
  CHECK(run_verdict("0 made 0; 2 cloud line-dropped spoils=true; 400 end") == "inconc");
}

TEST_CASE("a time before zero is readable") {
  CHECK_THAT(all_said(judged_case("negative-clock")), Contains("the outage of -0:01-0:05"));
}

// Each of these would take hours, or all memory, if its cost grew faster than the history.
TEST_CASE("judging costs no more than the history is long") {
  Judgement due = judged_case("due-readings-memory");
  CHECK(due.verdict == Verdict::fail);
  CHECK(due.measurements["readings-never-logged"] == 100 * 1'699'999'999.0);
  // However far the due readings are thinned, a short outage keeps its own.
  CHECK_THAT(OneCheck{Check::cache_holds}.says(
                 "0 truck sampling-starts every=1; 5000.5 down; 5003.5 up; 1700000000 end"),
             Contains("lost 3 readings due 1:23:21-1:23:23"));

  constexpr int many = 30'000;
  std::string settings = "0 truck setting-applied value=0.25; 0 down;";
  std::string namesakes = "0 down;";
  for (int t = 1; t <= many; ++t) {
    settings += fmt::format("{0} cloud setting-changed to=truck value={0}.5;", t);
    namesakes += "1 made 1;";
  }
  CHECK(run_verdict(settings + "40000 up; 41000 end") == "fail");
  namesakes += "2 up;";
  for (int t = 1; t < many; ++t) namesakes += "3 kept 1;";
  CHECK_THAT(all_said(namesakes + "400 end"), Contains("lost 1 reading made"));
}

}  // namespace
}  // namespace notspot::testing
