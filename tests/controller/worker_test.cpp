#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include <catch2/catch.hpp>
#include <csignal>
#include <cstdio>
#include <thread>

#include "base/system/files.h"
#include "history/history_file.h"
#include "results/result_folder.h"
#include "tests/controller/fake_executor.h"

namespace notspot {
namespace {

using namespace std::chrono_literals;
using testing::emit_run;
using testing::FakeCampaign;
using testing::FakeExecutor;

void wait_for_file(const std::filesystem::path& file) {
  for (int tries = 0; tries < 6000 && !std::filesystem::exists(file); ++tries)
    std::this_thread::sleep_for(5ms);
}

[[noreturn]] void hang() {
  for (;;) pause();
}

// T2 emits two events and then misbehaves. Returns its error, having checked that the rest passed.
std::string error_after(const std::function<void(const EventSink&)>& misbehave,
                        Duration limit = 1min, std::size_t events_kept = 2) {
  const FakeCampaign campaign;
  const auto behaviour = [&](const Execution& execution, const EventSink& sink) {
    if (execution.trial.name != "T2") return emit_run(execution, sink);
    sink({0s, "device", "step", {Field::text("name", "S")}});
    sink({5s, "device", "produced", {Field::text("id", "1")}});
    misbehave(sink);
  };
  const CampaignResults results = campaign.run(FakeExecutor{behaviour, limit}, {.jobs = 2});
  REQUIRE(results.records.size() == 3);
  CHECK(results.records[0].judgement.verdict == Verdict::pass);
  CHECK(results.records[1].judgement.verdict == Verdict::error);
  CHECK(results.records[2].judgement.verdict == Verdict::pass);
  const History kept = read_history(campaign.folder() / results.records[1].history);
  REQUIRE(kept.size() == events_kept + 1);
  CHECK(kept.back().kind == "harness-failed");
  return results.records[1].error;
}

// A campaign in a process of its own, whose second trial hangs.
class StuckCampaign {
 public:
  StuckCampaign() : process_{fork()} {
    const std::filesystem::path note = notes_.path() / "worker";
    if (process_ == 0) {
      campaign_.run(FakeExecutor{[&](const Execution& execution, const EventSink& sink) {
        if (execution.trial.name == "T1") return emit_run(execution, sink);
        write_file_atomically(note, std::to_string(getpid()));
        hang();
      }});
      _exit(0);
    }
    wait_for_file(note);
    worker_ = std::stoi(read_bytes(note));
  }

  CampaignResults end_with(int signal_number) const {
    kill(process_, signal_number);
    waitpid(process_, nullptr, 0);
    return load_results(campaign_.folder());
  }

  pid_t worker() const { return worker_; }

 private:
  FakeCampaign campaign_;
  testing::TempDir notes_;
  pid_t process_;
  pid_t worker_ = 0;
};

}  // namespace

TEST_CASE("whatever goes wrong in a worker is that trial's error, with its cause") {
  CHECK(error_after([](const auto&) { throw std::runtime_error{"no route"}; }) == "no route");
  CHECK(error_after([](const auto&) { throw InputError{{"f"}, "too far"}; }) == "too far");
  CHECK(error_after([](const auto&) { throw 7; }) ==
        "the worker ended early, with status 1; its last output: an exception of an unknown kind "
        "was thrown");
  CHECK(error_after([](const auto&) {
          std::fputs("first\n\nmsg=\"bad \x1b mode\"\n", stderr);
          std::abort();
        }) ==
        "the worker died of signal 6 (Aborted); its last output: first | msg=\"bad \\x1b mode\"");
  CHECK(error_after([](const auto&) { std::raise(SIGSEGV); }) ==
        "the worker died of signal 11 (Segmentation fault)");
  CHECK(error_after([](const auto&) {}) == "the run stopped before its end");
  CHECK(error_after([](const auto&) { _exit(0); }, 1min, 1) ==
        "the worker ended early, with status 0");
  CHECK(error_after([](const EventSink& sink) {
          sink({4s, "", "end"});
        }) == "the event 'end' came out of time order");
}

TEST_CASE("a worker that hangs is stopped, however much it prints") {
  const auto chatter = [](const auto&) {
    for (;;) std::fputs("again\n", stderr);
  };
  const std::string error = error_after(chatter, 2s, 1);
  CHECK_THAT(error, Catch::StartsWith("the trial hung, and was stopped after 2 s; its last "
                                      "output: again | again"));
  CHECK(error.size() < 200);
}

TEST_CASE("no trial sees what another did to its process") {
  int calls = 0;
  const CampaignResults results =
      FakeCampaign{}.run(FakeExecutor{[&](const Execution& execution, const EventSink& sink) {
        emit_run(execution, sink, ++calls != 1);
      }});
  for (const Record& record : results.records) CHECK(record.judgement.verdict == Verdict::pass);
  CHECK(calls == 0);
}

TEST_CASE("later picks run while the first is under way, and keep their files") {
  const FakeCampaign campaign;
  const testing::TempDir notes;
  const auto behaviour = [&](const Execution& execution, const EventSink& sink) {
    const std::string& name = execution.trial.name;
    if (name == "T1") wait_for_file(notes.path() / "T3");
    if (name == "T2") write_file_atomically(execution.folder / "capture", name);
    notes.write(name, "");
    emit_run(execution, sink, name == "T1" && !std::filesystem::exists(notes.path() / "T3"));
  };
  const CampaignResults results = campaign.run(FakeExecutor{behaviour}, {.jobs = 2});
  CHECK(testing::plan_of(results) == "T1 T2 T3");
  CHECK(results.records[0].judgement.verdict == Verdict::pass);
  CHECK(read_bytes(campaign.folder() / "runs/0002/capture") == "T2");
  CHECK_FALSE(std::filesystem::exists(campaign.folder() / "runs/0001"));
}

TEST_CASE("Ctrl-C keeps what is finished and stops the workers") {
  const StuckCampaign stuck;
  const CampaignResults results = stuck.end_with(SIGINT);
  CHECK(testing::plan_of(results) == "T1");
  CHECK(results.ending == Ending::interrupted);
  CHECK(kill(stuck.worker(), 0) == -1);
}

TEST_CASE("after kill -9 the results load and no worker is left") {
  prctl(PR_SET_CHILD_SUBREAPER, 1);  // The orphan becomes our child, so that we see how it ends.
  const StuckCampaign stuck;
  const CampaignResults results = stuck.end_with(SIGKILL);
  CHECK(testing::plan_of(results) == "T1");
  CHECK(results.ending == Ending::unfinished);
  int status = 0;
  CHECK(waitpid(stuck.worker(), &status, 0) == stuck.worker());
  CHECK(WTERMSIG(status) == SIGKILL);
}

}  // namespace notspot
