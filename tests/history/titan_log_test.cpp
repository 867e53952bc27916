#include "history/titan_log.h"

#include <catch2/catch.hpp>

#include "history/testcase_events.h"

namespace notspot::testing {
namespace {

// The entries are worded as Titan 8.2 words them.
History titan_history(const std::vector<std::string>& entries) {
  std::string log;
  for (const std::string& entry : entries) log += "1970/Jan/02 00:00:01.000002 " + entry + "\n";
  return titan_events(log, "mtc");
}

std::string titan_send(const std::string& text) {
  return "PORTEVENT_MMSEND X.ttcn:6 Sent on p to system charstring : \"" + text + "\"";
}

std::string titan_receive(const std::string& text) {
  return "PORTEVENT_MMRECV X.ttcn:7 Receive operation on port p succeeded, message from system(): "
         "charstring: \"" +
         text + "\" id 1";
}

std::string titan_finish(const std::string& verdict) {
  return "TESTCASE_FINISH X.ttcn:9 Test case a finished. Verdict: " + verdict;
}

TEST_CASE("Titan's messages become events") {
  const History history = titan_history(
      {titan_send(R"(a \"b\": c)"), "TIMEROP_START X.ttcn:6 Start timer t: 5 s",
       "PORTEVENT_MCRECV - Receive operation on port q succeeded, message from peer(3): "
       "@X.R : { a := 1 } id 2",
       "PORTEVENT_MCSEND X.ttcn:8 Sent on q to peer(3) @X.R : { a := 2 }"});
  REQUIRE(history.size() == 3);
  CHECK(history[0].t == Duration{86'401'000'002});
  CHECK(history[0].field("message") == "a \"b\": c");
  CHECK(history[0].field("peer") == "system");
  CHECK(history[0].field("at") == "X.ttcn:6");
  CHECK(history[1].kind == events::ttcn3_receive);
  CHECK(history[1].field("peer") == "peer(3)");
  CHECK(history[1].field("type") == "@X.R");
  CHECK(history[1].field("message") == "{ a := 1 }");
  CHECK(history[2].field("peer") == "peer(3)");
  CHECK(history[2].field("message") == "{ a := 2 }");
}

TEST_CASE("a message that reached a port is received or unread") {
  const auto arrives = [](const std::string& text) {
    return "PORTEVENT_MQUEUE X.ttcn:6 Message enqueued on p from system charstring : \"" + text +
           "\" id 1";
  };
  const std::string leaves =
      "PORTEVENT_MQUEUE - Message with id 1 was extracted from the queue of p.";
  const std::string nameless_receive =
      "PORTEVENT_MMRECV - Receive operation on port p succeeded, message from system():  id 1";
  std::vector<std::string> story;
  for (const Event& event :
       titan_history({arrives("a"), arrives("b"), titan_receive("a"), leaves, leaves, arrives("c"),
                      nameless_receive, leaves, arrives("d")}))
    story.push_back(event.kind + " " + std::string{event.field("message").value_or("")});
  CHECK(story == std::vector<std::string>{"ttcn3-unread b", "ttcn3-receive a", "ttcn3-receive c",
                                          "ttcn3-unread d"});
}

TEST_CASE("a testcase's verdict is Titan's, unless the harness overrules it") {
  const auto judged = [](History history, std::string_view note = {}) {
    if (!note.empty()) history.push_back({{}, {}, std::string{note}, {Field::text("text", "why")}});
    return judge_testcase(history);
  };
  const History passed = titan_history({titan_finish("pass")});
  CHECK(judged(passed).verdict == Verdict::pass);
  CHECK(judged(passed, events::ttcn3_doubt).verdict == Verdict::inconc);
  CHECK(judged(passed, events::ttcn3_broken).verdict == Verdict::error);
  CHECK(judged(titan_history({titan_finish("none")})).verdict == Verdict::none);

  CHECK(judged(titan_history({titan_finish("pass"), titan_finish("fail")})).verdict ==
        Verdict::error);

  const std::string passes = "VERDICTOP_SETVERDICT X.ttcn:6 setverdict(pass): none -> pass";
  CHECK(judged(titan_history({passes})).verdict == Verdict::error);
  CHECK(judged(titan_history({"USER_UNQUALIFIED - Test case a finished. Verdict: pass"})).verdict ==
        Verdict::error);

  const Judgement failed = judged(titan_history(
      {passes,
       "VERDICTOP_SETVERDICT X.ttcn:7 setverdict(fail): pass -> fail reason: \"a\nb\", new "
       "component reason: \"a\nb\"",
       "VERDICTOP_SETVERDICT X.ttcn:8 setverdict(fail): fail -> fail, component reason not changed",
       titan_finish("fail reason: a\nb")}));
  CHECK(failed.verdict == Verdict::fail);
  CHECK(failed.remark == "X.ttcn:7: a\nb");
  CHECK(failed.measurements.at(failed_verdicts) == 2);
}

TEST_CASE("a coverage object needs its answer to follow its request") {
  const History history = titan_history(
      {titan_send("ADD"), titan_receive("NO"), titan_send("DROP"), titan_receive("YES")});
  CHECK(objects_covered(history, {{"added", "^ADD", "YES"},
                                  {"not added", "^ADD", "NO"},
                                  {"asked", "DROP", ""},
                                  {"heard", "", "YES"},
                                  {"echo", "", "ADD"}}) ==
        std::vector<std::string>{"not added", "asked", "heard"});
}

}  // namespace
}  // namespace notspot::testing
