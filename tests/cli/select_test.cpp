#include <catch2/catch.hpp>

#include "tests/support/program.h"

namespace notspot::testing {
namespace {

const std::string three_trials = R"(<?xml version="1.0"?>
<suite>
  <tc><id> c </id><note>a <!-- and --> <![CDATA[<b>]]> &amp; &#x51b7;</note></tc>
  <!-- Not a trial. -->
  <tc kind="x"><id>a</id><statement><alt><receive/></alt></statement></tc>
  <tc><id>b</id></tc>
</suite>
)";

SubprocessResult run_select(std::vector<std::string> arguments,
                            const std::string& trials = three_trials) {
  const TempDir folder;
  folder.write("t.xml", trials);
  folder.write("l.xml", "\xef\xbb\xbf<x>\r\n<log><name>a</name></log>\r\n</x>");
  arguments.insert(arguments.begin(), {"select", "--tests", "t.xml"});
  return run_notspot(arguments, folder.path());
}

TEST_CASE("select lists the eligible ids in file order") {
  const std::string not_run = "not (tc/id = {log}:log/name)";
  CHECK(run_select({not_run}).out == "c\na\nb\n");
  CHECK(run_select({not_run, "--log", "l.xml", "--json"}).out ==
        "{\n  \"eligible\": [\n    \"c\",\n    \"b\"\n  ],\n  \"trials\": 3\n}\n");
  CHECK(run_select({"tc/statement/alt/receive"}).out == "a\n");
  CHECK(run_select({"tc/note = \"a  <b> & 冷\""}).out == "c\n");

  const SubprocessResult nothing = run_select({"tc/kind", "--json"});
  CHECK(nothing.status == 0);
  CHECK(nothing.out == "{\n  \"eligible\": [],\n  \"trials\": 3\n}\n");
}

TEST_CASE("select points at what is wrong in a rule or a file") {
  std::string deep = "<r><tc>";
  for (int i = 0; i < 100'000; ++i) deep += "<a>";
  for (int i = 0; i < 100'000; ++i) deep += "</a>";
  const auto [rule, trials, message] = GENERATE_COPY(table<std::string, std::string, std::string>({
      {"tc and (", three_trials, "RULE:1:9: error: expected a path"},
      {"tc", "<r>\n<tc></r>", "t.xml:2:7: error: this is not well-formed XML"},
      {"tc", "", "t.xml:1:1: error: this is not well-formed XML"},
      {"tc", "<tc><id>a</id></tc>", "t.xml:1:5: error: expected <tc>, but found <id>"},
      {"tc", "<r/>\n<r/>", "t.xml:2:1: error: the file has a second root element"},
      {"tc", "<r>\n <tc/></r>", "t.xml:2:2: error: this trial has no <id>"},
      {"tc", deep + "</tc></r>", "t.xml:1:3005: error: the tree is nested more than 1000 deep"},
  }));
  const SubprocessResult result = run_select({rule}, trials);
  CHECK(result.status == 2);
  CHECK(result.out.empty());
  CHECK_THAT(result.err, Catch::StartsWith(message));
}

}  // namespace
}  // namespace notspot::testing
