#include <catch2/catch.hpp>
#include <nlohmann/json.hpp>
#include <set>

#include "tests/support/program.h"

namespace notspot::testing {
namespace {

nlohmann::json run_shipped(const std::string& name, int status,
                           std::vector<std::string> options = {}) {
  const TempDir out;
  options.insert(options.begin(),
                 {"run", source_dir() / "scenarios" / name, "--json", "--out", out.path()});
  const SubprocessResult result = run_notspot(options);
  CAPTURE(name, options, result.err);
  REQUIRE(result.status == status);
  return nlohmann::json::parse(result.out);
}

TEST_CASE("the first two scenarios pass as shipped, and every check judges something") {
  const auto campaign = run_shipped(GENERATE("warehouse.yaml", "three-subsystems.yaml"), 0);
  CHECK(campaign["coverage"]["missing"].empty());
  std::set<std::string> passed;
  for (const auto& run : campaign["runs"])
    for (const auto& [check, verdict] : run["checks"].items())
      if (verdict == "pass") passed.insert(check);
  CHECK(passed.size() == 9);
}

TEST_CASE("the warehouse fails with any one of the first nine faults") {
  const std::string fault =
      GENERATE("outage-notice-missing", "offline-data-not-cached", "peers-not-told",
               "partial-transaction", "restore-notice-missing", "reconnect-too-slow",
               "duplicates-grow-with-outage", "replay-out-of-order", "backlog-starves-live");
  CHECK(run_shipped("warehouse.yaml", 1,
                    {"--fail-fast", "-j", "1", "--set", "app.faults=" + fault})["verdict"] ==
        "fail");
}

}  // namespace
}  // namespace notspot::testing
