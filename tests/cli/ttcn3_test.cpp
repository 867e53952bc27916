// What needs no Titan. The rest is in tests/ttcn3/.
#include <catch2/catch.hpp>
#include <nlohmann/json.hpp>

#include "tests/support/program.h"

namespace notspot::testing {
namespace {

TEST_CASE("rules select among imported testcases") {
  const TempDir dir;
  dir.write("m.ttcn",
            "\xef\xbb\xbfmodule M {\r\n"
            "testcase waits() runs on C { alt { [] p.receive(\"<&>\") {} [] q.receive {} } }\r\n"
            "testcase talks() runs on C { p.send(1) }\r\n}\r\n");
  const auto imported = run_notspot({"import", "m.ttcn", "-o", "t.xml", "--json"}, dir.path());
  REQUIRE(imported.status == 0);
  CHECK(nlohmann::json::parse(imported.out)["warnings"].empty());
  const auto selected = [&](const std::string& rule) {
    return run_notspot({"select", rule, "--tests", "t.xml"}, dir.path()).out;
  };
  CHECK(selected("tc/statement/alt/block/operand/receive") == "waits\n");
  CHECK(selected(R"(tc//message = """<&>""")") == "waits\n");
  CHECK(selected("tc/statement/send/port = \"p\"") == "talks\n");
}

TEST_CASE("a TTCN-3 scenario that cannot run says why, and writes nothing") {
  const auto [command, scenario, message] = GENERATE(table<std::string, std::string, std::string>({
      {"run", "ttcn3: m.ttcn", "eclipse-titan"},
      {"run", "ttcn3: [gone.ttcn]", "does not exist"},
      {"run", "ttcn3: bad.ttcn", "bad.ttcn:2:"},
      {"run", "ttcn3: m.ttcn\nvary: {outage: [5s]}", "'vary' does not go with 'ttcn3'"},
      {"run", "ttcn3: {modules: m.ttcn, outages: [5s]}", "no link for an outage to cut"},
      {"run", "ttcn3: {modules: m.ttcn, coverage: {a: '('}}", "s.yaml:1:"},
      {"run", "ttcn3: m.ttcn\ndevices: {a: {link: lte}}", "would use none of them"},
      {"run", "ttcn3: m.ttcn\ndevices: {a: {link: {trace: t}}}", "'trace' does not go with"},
      {"run", "ttcn3: m.ttcn\ndevices: {a: {route: r.gpx}}", "'route' does not go with"},
      {"run", "ttcn3: m.ttcn\ndevices: {a: {outage: 0.5}}", "'outage' does not go with"},
      {"run", "ttcn3: m.ttcn\ndevices: {a: {link: plain, count: 2}}", "'count' does not go with"},
      {"run",
       "ttcn3: {modules: m.ttcn, device: a-1}\ndevices: {a: {link: plain, count: 2, programs: "
       "[{run: [x]}]}}",
       "can have no 'count'"},
      {"run",
       "ttcn3: {modules: m.ttcn, device: a, outages: [1s]}\ndevices: {a: {link: plain, programs: "
       "[{run: [x]}]}}",
       "no link for an outage to cut"},
      {"zones", "ttcn3: m.ttcn", "needs a 'process'"},
      {"generate", "ttcn3: m.ttcn", "needs a 'process'"},
  }));
  const TempDir dir;
  dir.write("m.ttcn", "module M { testcase t() runs on C {} }");
  dir.write("bad.ttcn", "module M {\ntestcase t( {} }");
  dir.write("s.yaml", scenario);
  const SubprocessResult result =
      run_subprocess({"env", "-u", "TTCN3_DIR", "PATH=" + dir.path().string(), notspot_program(),
                      command, "s.yaml"},
                     {.folder = dir.path()});
  CHECK(result.status == 2);
  CHECK_THAT(result.err, Catch::Contains(message));
  CHECK(!exists(dir.path() / "notspot-out"));
}

TEST_CASE("a generated module cuts the link around each crossing") {
  const TempDir dir;
  dir.write("s.yaml", R"(
recover: 1min
process:
  start: a
  steps: {a: {duration: 1.5s}, 'b"': {outage: 0.9}, c: {}}
  transitions: ['a -> b" -> c']
)");
  const SubprocessResult result =
      run_notspot({"generate", "s.yaml", "--format", "ttcn3"}, dir.path());
  CHECK_THAT(result.out, Catch::Contains(R"(testcase T1() runs on Adapter {
  perform_step("device", "a", 1.5);
  link_down("device");
  perform_step("device", "b""", 30.0);
  link_up("device");
  perform_step("device", "c", 30.0);
)"));
}

}  // namespace
}  // namespace notspot::testing
