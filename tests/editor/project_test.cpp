// The scenario and its suites against the files on disk.

#include <fmt/core.h>

#include <array>
#include <catch2/catch.hpp>
#include <random>

#include "base/system/files.h"
#include "editor/rebase.h"
#include "tests/editor/calls.h"
#include "tests/support/places.h"
#include "tests/support/program.h"
#include "tests/support/scenarios.h"

namespace notspot::testing {
namespace {

namespace fs = std::filesystem;

struct Project {
  TempDir folder;
  std::string file = folder.write("m.yaml", tunnel);
  fs::path suite = folder.path() / "m.suites/suite-1.json";
  std::optional<Workspace> open{std::in_place, file, editor::RunSettings{}};

  Json call(const std::string& name, const Json& request = {}) {
    return open.value().call(name, request);
  }
  Json polled() {
    call("poll");
    return call("state");
  }
  Json reopened() { return open.emplace(file, editor::RunSettings{}).call("state", {}); }
  int status(const std::vector<std::string>& words) const {
    return run_notspot(words, folder.path()).status;
  }
};

TEST_CASE_METHOD(Project, "a suite is saved with the scenario, and is judged afresh on reopening") {
  Json state = call("generate", {{"criterion", "each-border-once"}, {"algorithm", "spc"}});
  CHECK((state["unsaved"] == true && state["suites"][0]["unsaved"] == true));
  CHECK_FALSE(fs::exists(suite));
  CHECK(call("save", gently)["suites"][0]["unsaved"] == false);
  CHECK(status({"verify", "m.yaml", suite}) == 0);
  CHECK(status({"run", "m.yaml", "--suite", suite}) == 0);

  folder.write("m.yaml", "criterion: each-step\n" + sketch("S->T*, T*->E"));
  state = reopened();
  CHECK(state["unsaved"] == false);
  CHECK(state["suites"][0]["title"] == "each-border-once, spc");
  CHECK(state["suites"][0]["tests"][0]["obsolete"] == "its step 2, 'R', is no longer in the model");
  CHECK(status({"verify", "m.yaml", suite}) == 1);
}

TEST_CASE_METHOD(Project, "removing a suite can be undone, even after a save") {
  call("generate", by_default);
  call("save", gently);
  const std::string saved = read_bytes(suite);
  CHECK(call("remove-suite", {{"suite", 1}})["unsaved"] == true);
  CHECK(fs::exists(suite));
  call("save", gently);
  CHECK_FALSE(fs::exists(suite.parent_path()));
  CHECK(call("undo")["suites"].size() == 1);
  call("save", gently);
  CHECK(read_bytes(suite) == saved);
}

TEST_CASE_METHOD(Project, "a suite's file that cannot be read is named and left alone") {
  fs::create_directory(suite.parent_path());
  write_file_atomically(suite, "<<<<<<< HEAD\n");
  REQUIRE(status({"generate", "m.yaml", "--set", "generator.max-length=9", "-o",
                  "m.suites/own.json"}) == 0);
  const std::string own = read_bytes(suite.parent_path() / "own.json");
  Json state = polled();
  CHECK(state["unreadableSuites"][0]["file"] == suite.string());
  CHECK(state["suites"][0]["review"]["missing"] == 0);
  call("generate", by_default);
  call("save", gently);
  CHECK(read_bytes(suite) == "<<<<<<< HEAD\n");
  CHECK(read_bytes(suite.parent_path() / "own.json") == own);
  CHECK(reopened()["suites"].size() == 2);
}

TEST_CASE_METHOD(Project, "a suite with no criterion of its own is titled by the scenario's") {
  const std::string bare = R"({"criterion": "each-step", "tests": [{"id": "A", "steps": ["S"]}]})";
  CHECK(call("open-suite", {{"name", "s.json"}, {"content", bare}})["suites"][0]["title"] ==
        "all-border-pairs, s.json");
}

TEST_CASE_METHOD(Project, "test cases follow a renamed step and a transition's new id") {
  call("generate", by_default);
  call("edit", edits({{"kind", "rename-step"}, {"step", "T"}, {"name", "tube"}}));
  call("edit", edits({{"kind", "set-transition"},
                      {"from", "R"},
                      {"to", "tube"},
                      {"id", ""},
                      {"key", "id"},
                      {"value", "down"}}));
  call("edit", edits({{"kind", "connect"}, {"from", "R"}, {"to", "tube"}}));
  call("save", gently);
  const Json test = Json::parse(read_bytes(suite))["tests"][0];
  CHECK(test["steps"] == Json::array({"S", "R", "tube", "E"}));
  CHECK(test["transitions"] == Json::array({"S -> R", "down", "tube -> E"}));
  for (int edit = 0; edit < 3; ++edit)
    CHECK(call("undo")["suites"][0]["tests"][0]["obsolete"].get<std::string>().empty());
}

TEST_CASE_METHOD(Project, "a file that was deleted on disk is made again by a save") {
  call("generate", by_default);
  call("save", gently);
  fs::remove(file);
  fs::remove_all(suite.parent_path());
  Json state = polled();
  CHECK((state["gone"] == true && state["unsaved"] == true && state["conflict"] == false));
  CHECK(call("save", gently)["gone"] == false);
  CHECK(read_bytes(file) == tunnel);
  CHECK(fs::exists(suite));
}

TEST_CASE_METHOD(Project, "rescued changes are offered, and their copy goes once they are saved") {
  call("edit", set_outage("R", "0.3"));
  call("generate", by_default);
  const fs::path copy = open.value().rescue().value();
  CHECK(reopened()["rescued"] == Json::array({copy}));
  CHECK_THAT(error_from([&] { call("discard", {{"file", file}}); }), Catch::Contains("no copy"));
  CHECK(call("restore", {{"file", copy}})["rescued"].empty());
  CHECK(call("undo")["rescued"].size() == 1);
  call("save", gently);
  CHECK(fs::exists(copy));
  call("redo");
  call("save", gently);
  CHECK_THAT(read_bytes(file), Catch::Contains("R: {outage: 0.3}"));
  CHECK(fs::exists(suite));
  CHECK(std::distance(fs::directory_iterator{folder.path()}, {}) == 2);
}

TEST_CASE_METHOD(Project,
                 "a suite that changes on disk is in conflict only with an edit of its own") {
  call("generate", by_default);
  call("save", gently);
  call("edit", set_outage("R", "0.3"));
  if (GENERATE(false, true)) fs::remove(file);
  const std::string theirs = R"({"tests": [{"id": "Theirs", "steps": ["S", "R", "T", "E"]}]})";
  write_file_atomically(suite, theirs);
  CHECK(call("save", gently)["suites"][0]["tests"][0]["id"] == "Theirs");
  CHECK(read_bytes(suite) == theirs);

  call("remove-suite", {{"suite", 1}});
  write_file_atomically(suite, theirs + "\n");
  CHECK(polled()["conflicts"] == Json::array({suite}));
  CHECK_THAT(error_from([&] { call("save", gently); }), Catch::Contains("suite-1.json"));
}

TEST_CASE_METHOD(Project, "an undone removal does not go over a file that cannot be read") {
  call("generate", by_default);
  call("save", gently);
  call("remove-suite", {{"suite", 1}});
  call("save", gently);
  fs::create_directory(suite.parent_path());
  write_file_atomically(suite, "<<<<<<< HEAD\n");
  call("undo");
  call("poll");
  CHECK_THAT(error_from([&] { call("save", gently); }), Catch::Contains("suite-1.json"));
}

TEST_CASE_METHOD(Project, "nothing is reloaded under a field that is being typed in") {
  folder.write("m.yaml", tunnel + "# theirs\n");
  call("poll", {{"typing", true}});
  CHECK(call("state")["text"] == tunnel);
  CHECK(call("state")["conflict"] == true);
  CHECK(polled()["reloaded"] == true);
}

TEST_CASE_METHOD(Project,
                 "a rescued copy keeps a removal, and asks before it replaces newer work") {
  call("generate", by_default);
  call("save", gently);
  call("remove-suite", {{"suite", 1}});
  const fs::path copy = open.value().rescue().value();
  reopened();
  CHECK(call("restore", {{"file", copy}})["suites"].empty());

  folder.write("m.yaml", tunnel + "# newer\n");
  fs::last_write_time(copy, fs::last_write_time(file) - std::chrono::hours{1});
  reopened();
  Json state = call("restore", {{"file", copy}});
  CHECK((state["conflict"] == true && state["suites"].size() == 1));
  CHECK_THAT(error_from([&] { call("save", gently); }), Catch::Contains("nothing was saved"));
}

TEST_CASE("a change is carried over only where its lines are as they were") {
  using editor::rebased;
  CHECK(rebased("a\nb\nc\n", "a\nB\nc\n", "0\na\nb\nC\n") == "0\na\nB\nC\n");
  CHECK(rebased("a\nb\n", "b\n", "a\nb\nc\n") == "b\nc\n");
  CHECK(rebased("a\nc\n", "a\nb\nc\n", "0\na\nc\n") == "0\na\nb\nc\n");
  CHECK(rebased("a\nb", "a\nB", "A\nb") == "A\nB");
  CHECK_FALSE(rebased("a\nb\n", "a\nB\n", "a\nbb\n"));
  CHECK_FALSE(rebased("a\nb\n", "a\nB\n", "b\na\nb\n"));
}

// What a user would say that the project holds. Each version is whole, and text plays no part.
class Expected {
 public:
  struct Content {
    std::array<int, 4> seconds{1, 1, 1, 1};
    std::size_t suites = 0;
    bool operator==(const Content&) const = default;
  };

  Content shown;
  Content disk;

  void change(const Content& next) {
    past_.push_back({shown, blind_});
    future_.clear();
    shown = next;
  }
  void undo() { travel(past_, future_); }
  void redo() { travel(future_, past_); }
  bool conflict() const { return blind_ || disk != known_; }

  bool save(bool overwrite) {
    if (conflict() && !overwrite) return false;
    for (auto* versions : {&past_, &future_})
      for (Version& version : *versions) version.blind = version.blind && !blind_;
    blind_ = false;
    disk = known_ = shown;
    return true;
  }

  void load() {
    change(disk);
    for (Version& version : past_) version.blind = true;
    blind_ = false;
    known_ = disk;
  }

  // Undo reaches back to the user's last edit of a step that the other party changed.
  void poll() {
    blind_ = blind_ && shown != known_;
    if (blind_ || disk == known_ || shown.seconds != known_.seconds) return;
    for (auto* versions : {&past_, &future_}) {
      for (std::size_t step = 0; step < disk.seconds.size(); ++step) {
        if (disk.seconds[step] == known_.seconds[step]) continue;
        const auto touched = std::find_if(versions->rbegin(), versions->rend(), [&](auto& version) {
          return version.content.seconds[step] != shown.seconds[step];
        });
        versions->erase(versions->begin(), touched.base());
        for (Version& version : *versions) version.content.seconds[step] = disk.seconds[step];
      }
    }
    shown.seconds = known_.seconds = disk.seconds;
  }

  void reopen() {
    const Content stored = disk;
    *this = {};
    shown = disk = known_ = stored;
  }

 private:
  struct Version {
    Content content;
    bool blind = false;  // It lacks a change on disk that the user has seen.
  };

  void travel(std::vector<Version>& from, std::vector<Version>& to) {
    if (from.empty()) return;
    to.push_back({shown, blind_});
    shown = from.back().content;
    blind_ = from.back().blind;
    from.pop_back();
  }

  Content known_;
  bool blind_ = false;
  std::vector<Version> past_;
  std::vector<Version> future_;
};

std::string text_of(const Expected::Content& content) {
  std::string text = "process:\n  start: s0\n  steps:\n";
  for (std::size_t step = 0; step < content.seconds.size(); ++step)
    text += fmt::format("    s{}: {{duration: {}s, outage: {}}}  # note\n", step,
                        content.seconds[step], step % 2);
  return text + "  transitions: [s0 -> s1 -> s2 -> s3]\n";
}

TEST_CASE_METHOD(Project, "random edits, undos, saves and changes on disk lose nothing") {
  const int seed = GENERATE(range(1, 9));
  std::mt19937 random(seed);
  Expected expected;
  folder.write("m.yaml", text_of(expected.disk));
  reopened();
  std::string story;
  for (int turn = 2; turn < 250; ++turn) {
    const std::size_t step = random() % 4;
    const char action = std::string_view{"eeeeguuuurrsssddpppolO"}[random() % 22];
    story += action;
    CAPTURE(seed, story);
    Expected::Content next = expected.shown;
    if (action == 'e') {
      next.seconds[step] = turn;
      expected.change(next);
      call("edit", edits({{"kind", "set-step"},
                          {"step", fmt::format("s{}", step)},
                          {"key", "duration"},
                          {"value", fmt::format("{}s", turn)}}));
    } else if (action == 'g') {
      ++next.suites;
      expected.change(next);
      call("generate", {{"criterion", "each-border-once"}, {"algorithm", "spc"}});
    } else if (action == 'u' || action == 'r') {
      action == 'u' ? expected.undo() : expected.redo();
      call(action == 'u' ? "undo" : "redo");
    } else if (action == 's' || action == 'o') {
      const auto save = [&] { call("save", {{"overwrite", action == 'o'}}); };
      if (expected.save(action == 'o'))
        save();
      else
        REQUIRE_THAT(error_from(save), Catch::Contains("changed on disk"));
    } else if (action == 'd') {
      expected.disk.seconds[step] = turn;
      folder.write("m.yaml", text_of(expected.disk));
    } else if (action == 'p') {
      expected.poll();
      REQUIRE(polled()["conflict"] == expected.conflict());
    } else if (action == 'l' && expected.conflict()) {
      expected.load();
      call("load");
    } else if (action == 'O') {
      expected.reopen();
      reopened();
    }
    const Json state = call("state");
    REQUIRE(state["text"] == text_of(expected.shown));
    REQUIRE(state["suites"].size() == expected.shown.suites);
    REQUIRE(read_bytes(file) == text_of(expected.disk));
    REQUIRE(editor::read_suite_files(file).size() == expected.disk.suites);
  }
}

}  // namespace
}  // namespace notspot::testing
