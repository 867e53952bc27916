#include <catch2/catch.hpp>

#include "base/text/text.h"
#include "controller/narrowing/limits.h"
#include "controller/narrowing/reduced_scenario.h"
#include "controller/narrowing/short_paths.h"
#include "controller/narrowing/shrink.h"
#include "model/field/field_outages.h"
#include "model/scenario_reader.h"
#include "model/schedule.h"
#include "tests/controller/fake_executor.h"
#include "tests/support/places.h"

namespace notspot::testing {
namespace {

using namespace std::chrono_literals;

// Software that fails on whatever a test chooses of its scenario, trial and schedule.
using Weakness = std::function<bool(const Scenario&, const Trial&, const Schedule&)>;

ExecutorFactory software_with(const Weakness& weakness) {
  return [weakness](const Scenario& scenario, const Zones& zones) {
    return std::make_unique<FakeExecutor>([&, weakness](const Execution& run,
                                                        const EventSink& sink) {
      emit_run(run, sink,
               weakness(scenario, run.trial, make_schedule(scenario, zones, run.trial, run.seed)));
    });
  };
}

// Shrinks the one run of `steps`, and keeps the schedule of the scenario that was saved.
struct ShrinkTrial {
  ShrinkTrial(const std::string& yaml, const std::string& steps, const Weakness& weakness,
              const ShrinkOptions& options = {}) {
    const TempDir folder, out, scratch;
    const Scenario scenario = scenario_from(yaml);
    const Zones zones = find_zones(scenario.process, scenario.threshold);
    Campaign campaign{scenario, zones, {{"T7", path_of(scenario.process, steps)}}, {}};
    const CampaignResults& results =
        campaign.run(*software_with(weakness)(scenario, zones), folder.path());
    REQUIRE(results.records.at(0).judgement.verdict == Verdict::fail);
    shrunk = shrink(results, results.records[0], software_with(weakness), out.path(),
                    scratch.path(), options);
    if (!shrunk) return;
    saved = read_scenario(shrunk->file);
    Path chain{{0}};
    for (const Transition& transition : saved.process.transitions) {
      chain.transitions.push_back(chain.transitions.size());
      chain.steps.push_back(transition.to);
    }
    const Trial trial = make_trials(saved, {{"T1", chain}}).at(0);
    const Schedule schedule = make_schedule(saved, find_zones(saved.process, 0.5), trial, 0);
    CHECK(weakness(saved, trial, schedule));
    for (const PlannedOutage& outage : schedule.outages) lengths.push_back(outage.time.length());
  }

  std::optional<Shrunk> shrunk;
  Scenario saved;
  std::vector<Duration> lengths;
};

std::size_t outages_over(const Schedule& schedule, Duration length) {
  return std::ranges::count_if(schedule.outages,
                               [&](auto& outage) { return outage.time.length() > length; });
}

const std::string detours = sketch("S->A*->X, X->B*->C*->Y, Y->X, Y->E, S->E, X->E");

CheckLimit limit_where(const std::function<Verdict(Duration, std::size_t)>& verdict) {
  const Limits limits =
      find_limits({{Check::cache_holds}, 1s, 1h, 1s}, [&](Duration length, std::size_t repeat) {
        return Judgement{.findings = {{Check::cache_holds, verdict(length, repeat)}}};
      });
  CHECK(limits.probes.size() < 48);
  return limits.checks.at(0);
}

}  // namespace

TEST_CASE("valid paths come shortest first, and each has a crossing") {
  const Process process = scenario_from(detours).process;
  const Zones zones = find_zones(process, 0.5);
  const auto words = [&](const std::vector<Path>& paths) {
    std::vector<std::string> all;
    all.reserve(paths.size());
    for (const Path& path : paths) all.push_back(joined(step_names(process, path.steps), ""));
    return joined(all, " ");
  };
  const ShortPaths found = shortest_test_paths(process, zones, 9, 10);
  CHECK(words(found.paths) == "SAXE SAXBCYE SAXBCYXE");
  CHECK(found.all);
  CHECK_FALSE(shortest_test_paths(process, zones, 100, 3).all);
  CHECK(words(short_cuts(process, zones, path_of(process, "S A X B C Y X B C Y E"), 2)) ==
        "SAXE SAXBCYE");
}

TEST_CASE("shrinking finds the shortest path, outage and variation, and the fewest devices") {
  const ShrinkTrial trial{
      "devices: {van: {link: plain, count: 9}, idle: {link: plain}}\n"
      "vary: {outage: 10min, drop: reset, direction: uplink}\n" +
          detours,
      "S A X B C Y X B C Y E",
      [](const Scenario& scenario, const Trial& run, const Schedule& schedule) {
        return run.variation.reset && outages_over(schedule, 137s) >= 3 &&
               scenario.devices[0].fleet &&
               std::ranges::count(scenario.process.steps, "C", &Step::name) > 0;
      }};
  REQUIRE(trial.shrunk);
  CHECK(joined(trial.shrunk->after.steps, "") == "SAXBCYE");
  CHECK(trial.shrunk->shortest_path);
  CHECK(trial.shrunk->finished);
  // Two vans in two crossings make the three outages.
  CHECK(joined(trial.shrunk->after.devices) == "van-1, van-2, cloud");
  CHECK(to_string(trial.shrunk->after.variation) == "reset");
  CHECK(trial.lengths == std::vector<Duration>(4, 138s));
}

TEST_CASE("shrinking switches off the crossings that a needed path cannot avoid") {
  const ShrinkTrial trial{
      detours, "S A X B C Y E",
      [](const Scenario& scenario, const Trial&, const Schedule& schedule) {
        return std::ranges::any_of(schedule.outages, [&](const PlannedOutage& outage) {
          return scenario.process.steps[outage.crossing->pair.exit].name == "C";
        });
      }};
  CHECK(trial.lengths == std::vector<Duration>{100ms});
}

TEST_CASE("a failure that needs sampled outages gets them written out") {
  const ShrinkTrial trial{"outages: sampled\nburst: 1s\n" + detours, "S A X B C Y E",
                          [](const Scenario&, const Trial&, const Schedule& schedule) {
                            return schedule.outages.size() >= 3;
                          }};
  CHECK(trial.saved.outages == OutageMode::zones);
  CHECK(trial.lengths.size() == 3);
}

TEST_CASE("a shrunk scenario's text loses all that clear_field takes out") {
  const std::string way =
      "$node_(0) set X_ 0\n$node_(0) set Y_ 0\n$ns_ at 0 \"$node_(0) setdest 9 0 1\"\n";
  const CampaignResults results{
      .scenario =
          parse_scenario({.text = R"(
devices:
  van: {link: wifi, at: [1, 0]}
  bus: {link: {kind: plain, trace: gaps.csv}, route: way.ns}
origin: {lat: 50, lon: 8}
stations: {gate: [0, 0]}
obstacles: {shed: {wall: [[5, -5], [5, 5]]}}
radio: {fading: rayleigh}
process: {start: go, steps: {go: {at: [9, 0], duration: 9s}}}
)",
                          .attached = {{"gaps.csv", "start,end\n1,2\n"}, {"way.ns", way}}})};
  const auto count_parts = [](const Scenario& s) {
    const Device& bus = s.devices.at(1);
    return std::ranges::count(
        std::array{s.devices[0].at.has_value(), bus.link->trace != nullptr, bus.route != nullptr,
                   s.site.origin.has_value(), !s.site.stations.empty(), !s.site.obstacles.empty(),
                   s.site.radio.fading > 0, s.process.steps.at(0).at.has_value()},
        true);
  };
  const TempDir folder;
  const std::string text = ReducedScenarios{results, folder.path()}.yaml_of(
      {.path = {{0}}, .stages = {{0, std::chrono::seconds{9}}}, .without_field = true});
  Scenario cleared = results.scenario;
  CHECK(count_parts(cleared) == 8);
  clear_field(cleared);
  CHECK(count_parts(cleared) == 0);
  CHECK(count_parts(parse_scenario({.text = text})) == 0);
}

TEST_CASE("shrinking stops at its budget, and gives nothing if the failure does not return") {
  const Weakness long_outage = [](const Scenario&, const Trial&, const Schedule& schedule) {
    return outages_over(schedule, 20s) > 0;
  };
  const ShrinkTrial hurried{detours, "S A X B C Y E", long_outage, {.most_runs = 2}};
  CHECK(hurried.shrunk->runs == 2);
  CHECK_FALSE(hurried.shrunk->finished);
  CHECK_FALSE(
      ShrinkTrial(detours, "S A X E", [](const Scenario&, const Trial& run, const Schedule&) {
        return run.name == "T7";
      }).shrunk);
}

TEST_CASE("a failure of real programs is not left at an edge where timing decides") {
  const std::string real =
      "devices: {van: {link: plain, programs: [{run: [sensor]}]}}\n" + sketch("S->A*->E");
  const Weakness any_outage = [](const Scenario&, const Trial&, const Schedule&) { return true; };
  CHECK(ShrinkTrial(real, "S A E", any_outage).lengths == std::vector<Duration>{1s});

  // An outage of just 5 s fails once, by luck. Runs are processes, so a file remembers that.
  const TempDir memory;
  const ShrinkTrial lucky{
      real, "S A E", [&](const Scenario&, const Trial&, const Schedule& schedule) {
        return outages_over(schedule, 5s) > 0 ||
               (outages_over(schedule, 4s) > 0 && create_directory(memory.path() / "failed"));
      }};
  CHECK(lucky.lengths == std::vector<Duration>{7s});  // A quarter more, in whole seconds.
  CHECK(lucky.shrunk->failed_again == true);
}

TEST_CASE("a limit is the edge between passing and failing") {
  using Kind = CheckLimit::Kind;
  const CheckLimit sharp = limit_where(
      [](Duration length, std::size_t) { return length > 1024s ? Verdict::fail : Verdict::pass; });
  CHECK(sharp.survives == 1024s);
  CHECK(sharp.fails == 1025s);
  CHECK(sharp.confirmed == true);
  CHECK(sharp.passes_beyond.empty());

  const CheckLimit window = limit_where([](Duration length, std::size_t) {
    return length > 20s && length < 1500s ? Verdict::fail : Verdict::pass;
  });
  CHECK(window.survives == 20s);
  CHECK(window.passes_beyond == std::vector<Duration>{2048s, 1h});

  const auto blurred_from = [](Duration first) {
    return limit_where([&](Duration length, std::size_t repeat) {
      return length > (repeat == 2 ? first : 100s) ? Verdict::fail : Verdict::pass;
    });
  };
  const CheckLimit blurred = blurred_from(95s);
  CHECK(blurred.survives == 92s);  // After 100, 99, 98 and 96.
  CHECK(blurred.fails == 101s);
  CHECK_FALSE(blurred.sharp);
  CHECK(blurred_from(50s).confirmed == false);

  for (const auto& [verdict, kind] : {std::pair{Verdict::pass, Kind::survives_all},
                                      {Verdict::fail, Kind::fails_all},
                                      {Verdict::none, Kind::idle},
                                      {Verdict::inconc, Kind::undecided}})
    CHECK(limit_where([always = verdict](Duration, std::size_t) { return always; }).kind == kind);
  CHECK(limit_where([](Duration length, std::size_t) {
          return length == 64s ? Verdict::error : Verdict::pass;
        }).survives == 32s);
}

}  // namespace notspot::testing
