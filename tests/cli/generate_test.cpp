#include <catch2/catch.hpp>
#include <nlohmann/json.hpp>

#include "base/system/files.h"
#include "tests/support/program.h"
#include "tests/support/scenarios.h"

namespace notspot::testing {
namespace {

using Catch::Contains;

// Runs commands on the file m.yaml.
class Workbench {
 public:
  explicit Workbench(const std::string& model) { set_model(model); }

  void set_model(const std::string& model) const {
    folder_.write("m.yaml", model.starts_with("S") ? sketch(model) : model);
  }
  SubprocessResult run(const std::string& command, std::vector<std::string> arguments = {}) const {
    arguments.insert(arguments.begin(), {command, "m.yaml"});
    return run_notspot(arguments, folder_.path());
  }
  nlohmann::json json(const std::string& command, std::vector<std::string> arguments = {}) const {
    arguments.emplace_back("--json");
    return nlohmann::json::parse(run(command, arguments).out);
  }
  std::string file(const std::string& name) const { return read_bytes(folder_.path() / name); }

 private:
  TempDir folder_;
};

const std::string two_roads = "S->A*->E, S->B*->E";

TEST_CASE("generate shows the test cases, the proof and the coverage") {
  const SubprocessResult result = Workbench{"S->X, X->Z*, Z*->X, X->E"}.run("generate");
  CHECK(result.status == 0);
  CHECK_THAT(result.out, Contains("T1 (5 steps)\n  S -> X -> [Z] -> X -> E\n") &&
                             Contains("1 test case, 5 steps: proven minimal") &&
                             Contains("1 of 1 feasible pair covered"));
}

TEST_CASE("generate names what no test case can reach") {
  const SubprocessResult none = Workbench{"S->A, A->A, A->E, X->Z*, Z*->E"}.run("generate");
  CHECK(none.status == 3);
  CHECK_THAT(none.err, Contains("warning: every limited part is out of reach"));
  CHECK_THAT(none.out, Contains("no pair is feasible") &&
                           Contains("1 limited step unreachable, so never tested: Z"));

  const Workbench dead_end{"S->A*, A*->B, B->C, C->B, S->D*, D*->E"};
  CHECK_THAT(dead_end.run("generate").out, Contains("Reaching no end: A, B, C"));
  CHECK(dead_end.json("generate")["unreachable"] == nlohmann::json{"A"});

  CHECK_THAT(Workbench{"S*->B, B->Z*, Z*->E"}.run("generate", {"--set", "process.start=B"}).out,
             Contains("1 of 1 feasible pair covered\n1 limited step unreachable"));
  CHECK_THAT(Workbench{two_roads}.run("generate", {"--threshold", "0.95"}).out,
             Contains("no zone") && Contains("0.9"));
  const SubprocessResult endless = Workbench{"S->A, A->B*, B*->A"}.run("generate");
  CHECK(endless.status == 2);
  CHECK_THAT(endless.err, Contains("ends"));
}

TEST_CASE("a test case says which of two parallel transitions it takes") {
  const Workbench bench{R"(
process:
  start: S
  steps: {S: {}, Z: {outage: 0.9}, E: {}}
  transitions: [{from: S, to: Z, id: mouse}, {from: S, to: Z, id: key}, Z -> E]
)"};
  CHECK_THAT(bench.run("generate").out, Contains("S -(mouse)-> [Z] -> E"));
  CHECK(bench.json("generate")["tests"] == nlohmann::json::parse(R"([{
    "id": "T1", "seconds": 90, "steps": ["S", "Z", "E"], "transitions": ["mouse", "Z -> E"],
    "devices": ["device", "device", "device"],
    "crossings": [{"entry": "Z", "exit": "Z", "link_goes_down": 2, "link_comes_back": 2}]}])"));
}

TEST_CASE("only the step that inherits its device's outage is crossed") {
  const Workbench bench{R"(
devices: {d: {link: plain, outage: 0.9}, cloud: {}}
process:
  start: A
  steps: {A: {outage: 0}, B: {}, C: {outage: 0.5}}
  transitions: [A -> B -> C]
)"};
  CHECK_THAT(bench.run("generate").out, Contains("A -> [B] -> C"));
}

TEST_CASE("the generator's options reach it, and bad ones are named") {
  const Workbench bench{"S->Near*->E, S->A->Far*->B->Near*"};
  const nlohmann::json published = bench.json("generate", {"--portfolio", "spc, epp"});
  CHECK(published["algorithm"] == "portfolio");
  CHECK(published["portfolio"][0]["total_steps"] == 9);
  CHECK(published["portfolio"][1]["algorithm"] == "epp");
  CHECK(bench.json("generate", {"--cost", "duration"})["lower_bound"] == 180);
  const nlohmann::json hurried =
      bench.json("generate", {"--algorithm", "aco", "--time-limit", "0s"});
  CHECK(hurried["interrupted"] == true);
  CHECK(hurried["missing"].empty());

  for (const auto& [option, value] :
       std::vector<std::pair<std::string, std::string>>{{"--algorithm", "best"},
                                                        {"--portfolio", "spc,,aco"},
                                                        {"--cost", "money"},
                                                        {"--max-length", "0"},
                                                        {"--time-limit", "10"},
                                                        {"--format", "pdf"},
                                                        {"--test", "T1"}}) {
    const SubprocessResult result = bench.run("generate", {option, value});
    CHECK(result.status == 2);
    CHECK_THAT(result.err, Catch::StartsWith(option));
    CHECK(result.out.empty());
  }
}

TEST_CASE("a pair that cannot fit is named, and the status says so") {
  const SubprocessResult result =
      Workbench{"S->A*->E, S->P->B*->E"}.run("generate", {"--max-length", "3"});
  CHECK(result.status == 1);
  CHECK_THAT(result.err, Contains("pair B -> B is not covered: it needs 4 steps"));
  CHECK_THAT(result.out, Contains("1 of 2 feasible pairs covered"));
}

TEST_CASE("the output's format follows its name, and never replaces the scenario") {
  const Workbench bench{two_roads};
  CHECK(bench.json("generate", {"-o", "s.CSV"})["total_steps"] == 6);
  CHECK_THAT(bench.file("s.CSV"), Catch::StartsWith("test,number,step"));
  CHECK(bench.run("generate", {"-o", "s.svg", "--test", "T2"}).status == 0);
  CHECK_THAT(bench.file("s.svg"), Contains("<svg"));
  CHECK(bench.run("generate", {"--format", "dot", "--test", "T1"}).out !=
        bench.run("generate", {"--format", "dot", "--test", "T2"}).out);
  CHECK(bench.run("generate", {"--format", "dot", "--test", "T3"}).status == 2);
  CHECK(bench.run("generate", {"-o", "./m.yaml"}).status == 2);
  CHECK(bench.run("generate", {"-o", "nowhere/s.json"}).status == 2);
  CHECK(bench.file("m.yaml") == sketch(two_roads));
}

TEST_CASE("a saved suite is verified, renewed and run after the model changes") {
  const Workbench bench{two_roads};
  REQUIRE(bench.run("generate", {"-o", "s.json"}).status == 0);
  CHECK(bench.run("verify", {"s.json"}).status == 0);

  bench.set_model("S->A*->E, S->C*->E");
  const SubprocessResult stale = bench.run("verify", {"s.json"});
  CHECK(stale.status == 1);
  CHECK_THAT(stale.out, Contains("T2  obsolete: its step 2, 'B', is no longer in the model") &&
                            Contains("not covered: pair C -> C"));
  const SubprocessResult refused = bench.run("run", {"--suite", "s.json", "--out", "no"});
  CHECK(refused.status == 1);
  CHECK_THAT(refused.err, Contains("Nothing was run"));

  CHECK(bench.run("generate", {"--keep", "s.json", "-o", "s.json"}).status == 0);
  CHECK(bench.run("verify", {"s.json"}).status == 0);
  const nlohmann::json runs =
      bench.json("run", {"--suite", "s.json", "--strategy", "sequential"})["runs"];
  REQUIRE(runs.size() == 2);
  CHECK(runs[0]["name"] == "T1");
  CHECK(runs[1]["name"] == "T3");
}

TEST_CASE("a suite that misses a new pair is not up to date") {
  const Workbench bench{"S->A*->E"};
  bench.run("generate", {"-o", "s.json"});
  bench.set_model(two_roads);
  CHECK(bench.run("verify", {"s.json"}).status == 1);
  CHECK(bench.json("verify", {"s.json"})["obsolete"].empty());
}

TEST_CASE("a suite remembers a criterion from the command line, unless another is given") {
  const Workbench bench{"S->A*->M*->X*->E, S->B*->M*->Y*->E"};
  bench.run("generate", {"--criterion", "each-border-once", "-o", "s.json"});
  CHECK(bench.run("verify", {"s.json"}).status == 0);
  CHECK(bench.run("verify", {"s.json", "--criterion", "all-border-pairs"}).status == 1);
}

TEST_CASE("a renewed suite keeps to the limit that it was made with") {
  const Workbench bench{"S->H->A*->H->E"};
  bench.run("generate", {"--max-length", "5", "-o", "s.json"});
  bench.set_model("S->H->A*->H->E, H->B*->H->C*->H");
  const nlohmann::json renewed = bench.json("generate", {"--keep", "s.json"});
  CHECK(renewed["max_length"] == 5);
  CHECK(renewed["tests"].size() == 3);
}

TEST_CASE("Ctrl-C ends the search, and the best suite so far is written") {
  const TempDir folder;
  folder.write("m.yaml", sketch("S->H->A*->H->B*->H->C*->H->E"));
  // The ants would take minutes. Bit 1 of SigCgt is set once SIGINT has its handler.
  const std::string script = R"sh(
    (until grep -qx notspot /proc/$$/comm && grep -Eq '^SigCgt:.*[2367abef]$' /proc/$$/status; do
       kill -0 $$ || exit; sleep 0.02
     done; kill -INT $$) >/dev/null 2>&1 &
    exec "$0" generate m.yaml --json --algorithm aco \
      --set 'generator.aco={ants: 10000, rounds: 10000}')sh";
  const SubprocessResult result =
      run_subprocess({"sh", "-c", script, notspot_program()},
                     {.folder = folder.path(), .time_limit = std::chrono::minutes{2}});
  CHECK(result.status == 0);
  const nlohmann::json suite = nlohmann::json::parse(result.out);
  CHECK(suite["interrupted"] == true);
  CHECK(suite["covered"] == 3);
}

TEST_CASE("zones lists the thresholds at which the suite changes") {
  const nlohmann::json rows = Workbench{two_roads}.json(
      "zones", {"--thresholds", "--set", "process.steps.B.outage=0.3"})["thresholds"];
  std::vector<std::array<double, 3>> seen;
  for (const auto& row : rows) seen.push_back({row["threshold"], row["pairs"], row["total_steps"]});
  CHECK(seen == std::vector<std::array<double, 3>>{{0, 2, 6}, {0.3, 1, 3}, {0.9, 0, 0}});
}

}  // namespace
}  // namespace notspot::testing
