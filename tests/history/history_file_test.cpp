#include "history/history_file.h"

#include <catch2/catch.hpp>

#include "history/judgement.h"
#include "tests/support/places.h"
#include "tests/support/scenarios.h"

namespace notspot::testing {
namespace {

std::string refusal_of(const std::string& second_line) {
  return error_from([&] { parse_history("{\"t\": 5, \"event\": \"x\"}\n" + second_line, "h"); });
}

Verdict verdict_on_copy(const std::string& produced, const std::string& stored) {
  const std::string text = R"({"t":1,"device":"d","event":"produced",)" + produced + "}\n" +
                           R"({"t":2,"event":"stored","source":"d",)" + stored + "}\n";
  return judge(parse_history(text, "h"), {}).verdict;
}

TEST_CASE("an event is written and read back with its unknown fields") {
  const std::string line =
      R"({"t":12.5,"device":"冷库 \"a\"\n","event":"door","at":[1.50,-2,{"k":"v:","e":[]},null],"ok":true,"s":""})"
      "\n";
  const History history = parse_history(line, "h");
  REQUIRE(history.size() == 1);
  CHECK(history[0].t == std::chrono::milliseconds{12500});
  CHECK(history[0].device == "冷库 \"a\"\n");
  CHECK(to_json_line(history[0]) == line);
}

TEST_CASE("a history is read as people save it") {
  const TempDir folder;
  const std::string file = folder.write(
      "h.jsonl", "\xEF\xBB\xBF{\"t\":1,\"event\":\"a\"}\r\n\r\n {\"event\":\"end\",\"t\":2e0}");
  CHECK(read_history(file) ==
        History{{std::chrono::seconds{1}, "", "a"}, {std::chrono::seconds{2}, "", "end"}});
}

TEST_CASE("a bad line is refused with its number and its cause") {
  const auto [line, message] = GENERATE(table<std::string, std::string>({
      {R"({"t": 6, oops})", "h:2:10: error: this is not valid JSON"},
      {R"({"t": 6, "event": "x"} x)", "h:2:24: error: this is not valid JSON"},
      {R"({"t": 6, "ev)", "h:2:12: error: the line ends inside its JSON"},
      {R"({"t": 6, "value": NaN})", "h:2:19: error: JSON has no NaN or Infinity"},
      {"# a comment", "h:2:1: error: this line is not a JSON object"},
      {"[1]", "h:2:1: error: this line is not a JSON object"},
      {"\n\n7", "h:4:1: error: this line is not a JSON object"},
      {R"({"event": "x"})", "needs the field 't'"},
      {R"({"t": "6s", "event": "x"})", "'t' must be a number"},
      {R"({"t": 1e30, "event": "x"})", "'t' is out of range"},
      {R"({"t": 6})", "needs the field 'event'"},
      {R"({"t": 6, "t": 7, "event": "x"})", "the field 't' is given twice"},
      {R"({"t": 4, "event": "x"})", "h:2:1: error: time goes backwards, from 5 to 4"},
      {R"({"t": 6, "event": "link-down"})", "a 'link-down' event needs the field 'device'"},
      {R"({"t": 6, "event": "stored", "id": 1})", "a 'stored' event needs the field 'source'"},
      {R"({"t": 6, "device": "d", "event": "produced", "id": null})", "needs the field 'id'"},
      {R"({"t": 6, "device": "d", "event": "told-user", "state": "off"})", "not 'off'"},
      {R"({"t": 6, "event": "txn-step", "source": "d", "txn": 1, "n": 0, "of": 2})", "'n' of"},
      {R"({"t": 6, "event": "txn-step", "source": "d", "txn": 1, "n": 3, "of": 2})", "no step 3"},
      {R"({"t": 6, "a": )" + std::string(100000, '['), "nests at most 64 deep"},
  }));
  CHECK_THAT(refusal_of(line), Catch::Contains(message));
}

TEST_CASE("ids and values are compared by what they say") {
  CHECK(verdict_on_copy(R"("id":17)", R"("id":"17")") == Verdict::pass);
  CHECK(verdict_on_copy(R"("id":17.0)", R"("id":17)") == Verdict::pass);
  CHECK(verdict_on_copy(R"("id":"017")", R"("id":17)") == Verdict::fail);
  const auto values = [](const std::string& made, const std::string& kept) {
    return verdict_on_copy(R"("id":1,"value":)" + made, R"("id":1,"value":)" + kept);
  };
  CHECK(values("1.0", "1") == Verdict::pass);
  CHECK(values("21.50", R"("21.5")") == Verdict::pass);
  CHECK(values(R"({"a":1,"b":[2]})", R"({"b":[2.0],"a":1})") == Verdict::pass);
  CHECK(values("[1,2]", "[2,1]") == Verdict::fail);
  CHECK(values("1", "true") == Verdict::fail);
  CHECK(values("0", "null") == Verdict::fail);
  CHECK(values("89014103211118510720", "89014103211118510721") == Verdict::fail);
}

}  // namespace
}  // namespace notspot::testing
