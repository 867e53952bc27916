#include <catch2/catch.hpp>
#include <map>
#include <nlohmann/json.hpp>

#include "tests/support/program.h"

namespace notspot::testing {
namespace {

std::map<std::string, nlohmann::json> doctor_with(const std::string& variable, int status) {
  const SubprocessResult result =
      run_subprocess({"env", variable, notspot_program(), "doctor", "--json"});
  CAPTURE(result.out, result.err);
  REQUIRE(result.status == status);
  const auto document = nlohmann::json::parse(result.out);
  CHECK(document["usable"] == (status == 0));
  std::map<std::string, nlohmann::json> by_name;
  for (const auto& requirement : document["requirements"])
    by_name[requirement["name"]] = requirement;
  return by_name;
}

TEST_CASE("doctor finds what the tests need") {
  auto found = doctor_with("NO_COLOR=1", 0);
  for (const char* name : {"ns-3", "graphviz", "libfaketime", "mosquitto", "paho", "libcoap"})
    CHECK(found[name]["ok"] == true);
}

TEST_CASE("doctor names the package of a missing tool, and that is no failure") {
  auto found = doctor_with("PATH=/nowhere", 0);
  CHECK(found["graphviz"]["ok"] == false);
  CHECK(found["graphviz"]["remedy"] == "sudo apt-get install graphviz");
  CHECK(found["slurm"]["ok"] == false);
}

TEST_CASE("doctor fails without a temporary folder") {
  CHECK(doctor_with("TMPDIR=/nowhere", 3)["temporary-folder"]["ok"] == false);
}

}  // namespace
}  // namespace notspot::testing
