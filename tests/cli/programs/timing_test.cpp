#include <catch2/catch.hpp>
#include <csignal>
#include <fstream>
#include <thread>

#include "tests/cli/programs/user_place.h"

namespace notspot::testing {
namespace {

using namespace std::chrono_literals;
using Catch::Contains;

// The processes for whose folder in /proc the test holds.
std::vector<int> processes_where(const std::function<bool(const std::filesystem::path&)>& test) {
  std::vector<int> found;
  for (const auto& entry : std::filesystem::directory_iterator{"/proc"}) {
    const std::string name = entry.path().filename();
    if (std::isdigit(name[0]) && test(entry.path())) found.push_back(std::stoi(name));
  }
  return found;
}

std::string first_line_of(const std::filesystem::path& file) {
  std::string line;
  std::getline(std::ifstream{file}, line);
  return line;
}

// Those of notspot, which work in the place, and the programs, which have it in their environment.
std::vector<int> processes_of(const UserPlace& place) {
  const std::string mark = place / "notspot";
  return processes_where([&](const std::filesystem::path& process) {
    std::error_code gone;
    return read_symlink(process / "exe", gone) == mark ||
           first_line_of(process / "environ").find(mark) != std::string::npos;
  });
}

TEST_CASE("Ctrl-C and kill -9 leave no process, and so no namespace") {
  const int signal = GENERATE(SIGINT, SIGKILL);
  UserPlace place;
  // One child leaves its session and its parent, and all of them ignore polite signals.
  const std::string stubborn =
      "env: {MARK: '" + (place / "notspot").string() +
      R"('}, programs: [{run: [sh, -c, 'trap "" INT TERM HUP; (setsid sleep 999 &); sleep 999 & wait']}])";
  place.start_yaml("s", short_journey(stubborn, stubborn),
                   {"--set", "vary.outage=[10min, 11min]", "--junit", "junit.xml"});
  // notspot, and for each trial a worker and two devices of four processes.
  REQUIRE(eventually([&] { return processes_of(place).size() == 1 + 2 * (1 + 2 * 4); }));
  kill(place.process_of("s"), signal);

  const UserRun run = place.result("s");
  CHECK(run.status == (signal == SIGINT ? 3 : 128 + SIGKILL));
  CHECK_THAT(run.err, Contains("This will take about 11 min: 2 runs, 2 at a time."));
  CHECK(eventually([&] { return processes_of(place).empty(); }));
  std::ifstream junit{place / "junit.xml"};
  CHECK_THAT(std::string(std::istreambuf_iterator{junit}, {}), Contains(R"(errors="1")"));
}

// The cloud owns up to the first `stored` readings without hearing of them: only the clock matters.
std::string ticking(const std::string& before = "", const std::string& stored = "999") {
  return short_journey("programs: [{run: [sh, -c, '" + before +
                           R"( while :; do n=$((n + 1)); echo made $n; sleep 0.5; done'],
      events: [{match: 'made (?P<id>\d+)', event: produced}]}])",
                       "programs: [{run: [sleep, '999']}], collect: {run: [seq, '" + stored +
                           R"('], events: [{match: '(?P<id>\d+)', event: stored}]})") +
         "expect: {cache-delivered: {within: 1s}}\nchecks: [cache-holds]\n";
}

std::string timing_of(const UserRun& run, std::string_view field) {
  return std::string{run.events("real-time").at(0).field(field).value_or("")};
}

void check_speed(const UserPlace& place) {
  const UserRun screened = place.result("screened");
  CHECK(screened.status == 3);
  CHECK_THAT(screened.said(), Contains("nothing failed at speed 10, which is approximate"));

  const UserRun accepted = place.result("accepted");
  CHECK(accepted.status == 0);
  CHECK_THAT(accepted.said(), Contains("approximately"));
  // Of 46 that are due in 23 s. On the real clock it would make 5.
  CHECK(accepted.events("produced").size() > 10);

  const UserRun confirmed = place.result("confirmed");
  CHECK(confirmed.status == 1);
  CHECK(timing_of(confirmed, "speed") == "1");
  CHECK(timing_of(confirmed, "attempt") == "2");

  const UserRun refuted = place.result("refuted");
  CHECK(refuted.status == 0);
  CHECK(timing_of(refuted, "speed") == "1");

  const UserRun fixed = place.result("static");
  CHECK(fixed.status == 2);
  CHECK_THAT(fixed.err, Contains("static.yaml:2:") && Contains("is statically linked"));
  const UserRun wrapped = place.result("wrapped");
  CHECK(wrapped.status == 3);
  CHECK_THAT(wrapped.said(), Contains("'sleep' was started without libfaketime"));
}

TEST_CASE("lag and speed put a verdict in doubt, and replay says what it repeats") {
  UserPlace place;
  const Words fast{"--set", "speed=10", "--set", "vary.outage=[20s]"};
  const std::string begun = place / "begun";
  place.start_yaml(
      "held-up", ticking(),
      {"--set", "max-lag=1500ms", "--set", "process.steps.road.run=[touch, '" + begun + "']"});
  REQUIRE(eventually([&] { return std::filesystem::exists(begun); }));
  const std::string parent = std::to_string(place.process_of("held-up"));
  const std::vector<int> workers = processes_where([&](const std::filesystem::path& process) {
    std::string pid, name, state, its_parent;
    std::istringstream{first_line_of(process / "stat")} >> pid >> name >> state >> its_parent;
    return its_parent == parent;
  });
  REQUIRE(workers.size() == 1);
  kill(workers[0], SIGSTOP);
  const auto stopped = std::chrono::steady_clock::now();

  place.start_yaml("lagging", ticking(), {"--set", "max-lag=0.001ms"});
  place.start_yaml("screened", ticking(), fast);
  place.start_yaml("accepted", ticking(),
                   {fast[0], fast[1], fast[2], fast[3], "--accept-approximate"});
  place.start_yaml("confirmed", ticking("", "0"), {fast[0], fast[1]});
  place.start_yaml("refuted", ticking(R"([ -z "$FAKETIME" ] || exit 1;)"), {fast[0], fast[1]});
  place.start_yaml("static", short_journey("programs: [{run: [/sbin/ldconfig, -V]}]"), fast);
  place.start_yaml("wrapped", ticking("env -u LD_PRELOAD sleep 99;"), fast);
  std::this_thread::sleep_until(stopped + 2s);
  kill(workers[0], SIGCONT);

  const UserRun accepted = place.result("accepted");
  place.start("replay", {"replay", "accepted", "1"});

  const UserRun held_up = place.result("held-up");
  CHECK(held_up.status == 0);
  CHECK(timing_of(held_up, "attempt") != "1");
  const UserRun lagging = place.result("lagging");
  CHECK(lagging.status == 3);
  CHECK_THAT(lagging.said(), Contains("behind the programs"));
  check_speed(place);

  const UserRun replay = place.result("replay");
  CHECK(replay.status == 0);
  CHECK_THAT(replay.said(),
             Contains("The outages were repeated exactly. Real programs are not deterministic"));
}

}  // namespace
}  // namespace notspot::testing
