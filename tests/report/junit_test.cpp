#include "report/junit.h"

#include <catch2/catch.hpp>

#include "base/system/subprocess.h"

namespace notspot::testing {
namespace {

// As another parser reads it: the suite's counts, then each case with what it holds.
std::string as_python_reads(const std::vector<std::pair<std::string, Verdict>>& runs,
                            Ending ending = Ending::exhausted) {
  CampaignResults results{.scenario = {.name = "a <b> & \"c\""}, .ending = ending};
  for (const auto& [name, verdict] : runs) {
    Record& record = results.records.emplace_back(Record{.name = name});
    record.judgement = {verdict, {{Check::cache_holds, verdict, "]]> \x1b \xff \xef\xbf\xbf"}}};
  }
  const SubprocessResult read = run_subprocess({"/usr/bin/python3", "-c", R"(
import sys, xml.etree.ElementTree as xml
[suite] = xml.parse(sys.stdin.buffer).getroot()
assert suite.get("name") == 'a <b> & "c"'
print(*(suite.get(count) for count in ("tests", "failures", "errors", "skipped")), end="")
for case in suite:
    print(",", case.get("name"), case[0].tag, end="")
    if case[0].tag != "system-out":
        assert case[0].get("message").removeprefix("cache-holds: ") in case[0].text
)"},
                                               {.input = campaign_junit(results, {})});
  return read.out + read.err;
}

TEST_CASE("JUnit has a test case for each run") {
  CHECK(as_python_reads({{"T1", Verdict::pass},
                         {"T1", Verdict::fail},
                         {"T2", Verdict::inconc},
                         {"T3", Verdict::error},
                         {"<T4>", Verdict::none}}) ==
        "5 1 2 1, T1 system-out, T1 #2 failure, T2 error, T3 error, <T4> skipped");
}

TEST_CASE("no two JUnit cases have one name") {
  CHECK(as_python_reads({{"a", Verdict::pass}, {"a", Verdict::pass}, {"a #2", Verdict::pass}}) ==
        "3 0 0 0, a system-out, a #3 system-out, a #2 system-out");
  CHECK(as_python_reads({{"campaign", Verdict::none}}) ==
        "2 0 1 1, campaign skipped, campaign #2 error");
}

TEST_CASE("JUnit has the reason in the body where nothing ran") {
  CHECK_THAT(outcome_junit("s", "campaign", {Verdict::none, "No zone."}),
             Catch::Contains(">No zone.\n</error>"));
}

TEST_CASE("JUnit is green only where the campaign passed") {
  CHECK(as_python_reads({{"T1", Verdict::pass}}) == "1 0 0 0, T1 system-out");
  CHECK(as_python_reads({{"T1", Verdict::none}}) == "2 0 1 1, T1 skipped, campaign error");
  CHECK(as_python_reads({{"T1", Verdict::pass}}, Ending::interrupted) ==
        "2 0 1 0, T1 system-out, campaign error");
}

}  // namespace
}  // namespace notspot::testing
