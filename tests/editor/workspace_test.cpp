#include "editor/workspace.h"

#include <catch2/catch.hpp>
#include <future>
#include <nlohmann/json.hpp>
#include <thread>

#include "base/system/files.h"
#include "tests/editor/calls.h"
#include "tests/support/places.h"
#include "tests/support/scenarios.h"

namespace notspot::testing {
namespace {

TEST_CASE("the workspace undoes, redoes and saves in the file's own encoding") {
  const TempDir folder;
  const std::string file =
      folder.write("m.yaml", "\xef\xbb\xbf# c\r\nprocess:\r\n  steps: {S: {}}\r\n");
  Workspace workspace{file, {}};
  CHECK(workspace.call("edit", set_outage("S", "0.7"))["unsaved"] == true);
  CHECK(workspace.call("undo", {})["unsaved"] == false);
  CHECK(workspace.call("redo", {})["canRedo"] == false);
  CHECK(workspace.call("save", {{"overwrite", false}})["unsaved"] == false);
  CHECK(read_bytes(file) == "\xef\xbb\xbf# c\r\nprocess:\r\n  steps: {S: {outage: 0.7}}\r\n");
  CHECK_FALSE(workspace.rescue());
}

TEST_CASE("a save never goes over a change on disk unasked") {
  const TempDir folder;
  const std::string file = folder.path() / "m.yaml";
  if (GENERATE(true, false)) folder.write("m.yaml", tunnel);
  Workspace workspace{file, {}};
  workspace.call("edit", edits({{"kind", "add-step"}, {"step", "mine"}}));
  folder.write("m.yaml", tunnel + "# theirs\n");
  CHECK_THAT(error_from([&] {
               workspace.call("save", {{"overwrite", false}});
             }),
             Catch::Contains("changed on disk, so nothing was saved"));
  workspace.call("poll", {});
  CHECK(workspace.call("state", {})["conflict"] == true);
  CHECK(read_bytes(file) == tunnel + "# theirs\n");
  CHECK(workspace.rescue() == folder.path() / "m.unsaved-1.yaml");
  CHECK(workspace.rescue() == folder.path() / "m.unsaved-2.yaml");
  workspace.call("save", {{"overwrite", true}});
  CHECK_THAT(read_bytes(file), Catch::Contains("mine: {}"));
}

TEST_CASE("a scenario with a problem is still drawn, and can be mended") {
  const TempDir folder;
  Workspace workspace{folder.write("m.yaml", sketch("S->A*, A*->S")), {}};
  Json state = workspace.call("state", {});
  CHECK(state["model"]["transitions"].size() == 2);
  CHECK(state["zones"].is_null());
  CHECK_THAT(state["problem"]["message"], Catch::Contains("no end can be reached"));
  state = workspace.call("edit", edits({{"kind", "set-end"}, {"step", "S"}, {"end", true}}));
  CHECK(state["zones"]["zones"].size() == 1);
  CHECK_FALSE(state.contains("problem"));
}

TEST_CASE("a preview finds other zones, reviews the suites, and changes nothing") {
  const TempDir folder;
  Workspace workspace{folder.write("m.yaml", tunnel), {}};
  CHECK(workspace.call("generate", by_default)["suites"][0]["review"]["minimal"] == true);
  Json low = workspace.call("preview", {{"threshold", 0.3}});
  CHECK(low["zones"]["zones"][0]["entries"] == Json::array({1}));
  CHECK(low["zones"]["zones"][0]["exits"] == Json::array({2}));
  CHECK(low["suites"][0]["review"]["minimal"] == false);
  CHECK(workspace.call("preview", {{"threshold", 0.9}})["suites"][0]["tests"][0]["obsolete"] ==
        "it crosses no zone at threshold 0.9");
  CHECK(workspace.call("state", {})["text"] == tunnel);
}

TEST_CASE("a new guard makes a test case obsolete, and a renewed suite obeys it") {
  const TempDir folder;
  Workspace workspace{folder.write("m.yaml", R"(process:
  start: S
  variables: {n: 0}
  steps: {S: {}, Z: {outage: 0.9, set: n++}, E: {}}
  transitions: [S -> Z -> Z -> E]
)"),
                      {}};
  workspace.call("generate", by_default);
  const Json state = workspace.call("edit", edits({{"kind", "set-transition"},
                                                   {"from", "Z"},
                                                   {"to", "E"},
                                                   {"id", ""},
                                                   {"key", "when"},
                                                   {"value", "!(n < 3)"}}));
  CHECK(state["model"]["transitions"][2]["when"] == "!(n < 3)");
  CHECK(state["suites"][0]["tests"][0]["obsolete"] ==
        "after its step 2, Z -> E needs '!(n < 3)', but n = 1");
  CHECK(workspace.call("renew", {{"suite", 1}})["suites"][0]["tests"][0]["steps"] ==
        Json::array({"S", "Z", "Z", "Z", "E"}));
}

TEST_CASE("an export claims no more than holds for the model as it is") {
  const TempDir folder;
  Workspace workspace{folder.write("m.yaml", tunnel), {}};
  workspace.call("generate", {{"criterion", "each-border-once"}, {"algorithm", "exact"}});
  const auto exported = [&] {
    const Json answer = workspace.call("export", {{"suite", 1}, {"format", "json"}, {"test", ""}});
    return Json::parse(answer["content"].get<std::string>());
  };
  CHECK(exported()["optimal"] == true);
  CHECK(exported()["overrides"] == Json::array({"criterion=each-border-once"}));
  workspace.call("edit", edits({{"kind", "connect"}, {"from", "S"}, {"to", "T"}}));
  CHECK(exported()["optimal"] == false);
  workspace.call("edit", set_outage("T", ""));
  CHECK_THAT(error_from(exported), Catch::Contains("T1 is obsolete"));
  CHECK_THAT(error_from([&] {
               workspace.call("open-suite", {{"name", "s.json"}, {"content", "[1"}});
             }),
             Catch::StartsWith("s.json:1:3: error: the JSON ends too soon"));
}

class EndlessExecutor : public Executor {
 public:
  void execute(const Execution&, const EventSink&) override {
    std::this_thread::sleep_for(std::chrono::minutes{5});
  }
  Duration time_limit(const Trial&) const override { return std::chrono::minutes{10}; }
};

TEST_CASE("a run can be stopped, is then no pass, and edits go on meanwhile") {
  const TempDir folder;
  const std::filesystem::path before = std::filesystem::current_path();
  std::filesystem::current_path(folder.path());
  Workspace workspace{folder.write("m.yaml", tunnel), {[](const Scenario&, const Zones&) {
                        return std::make_unique<EndlessExecutor>();
                      }}};
  std::filesystem::current_path(before);
  workspace.call("generate", by_default);
  auto running = std::async(std::launch::async, [&] {
    return workspace.call("run", {{"suite", 1}, {"test", "T1"}});
  });
  CHECK(workspace.call("edit", set_outage("R", "0.3"))["unsaved"] == true);
  // As a page that was loaded meanwhile would.
  while (!workspace.call("state", {}).contains("work")) std::this_thread::yield();
  CHECK(workspace.call("state", {})["work"]["label"] == "Running T1");
  while (running.wait_for(std::chrono::milliseconds{50}) != std::future_status::ready)
    workspace.call("stop", {});
  Json result = running.get();
  CHECK(result["stopped"] == true);
  CHECK(result["verdict"] != "pass");
  CHECK(workspace.call("result", {}) == result);
  CHECK_FALSE(workspace.call("state", {}).contains("work"));
}

}  // namespace
}  // namespace notspot::testing
