#include <fmt/core.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "base/lists.h"
#include "base/system/scratch_folder.h"
#include "base/text/text.h"
#include "cli/check_argument.h"
#include "cli/commands.h"
#include "cli/console.h"
#include "cli/shrinking.h"
#include "cli/suite_arguments.h"
#include "controller/narrowing/limits.h"
#include "controller/narrowing/short_paths.h"
#include "controller/prepared_scenario.h"
#include "controller/single_run.h"
#include "controller/trial_facts.h"
#include "executors/factory.h"
#include "model/field/field_outages.h"
#include "report/terminal.h"

namespace notspot {
namespace {

using LimitKind = CheckLimit::Kind;

// In the order of the enumeration.
constexpr std::array<std::string_view, 5> limit_kind_names{"edge", "survives-all", "fails-all",
                                                           "idle", "undecided"};

std::string limit_phrase(const CheckLimit& limit) {
  const std::string verb = limit.check == Check::cache_holds ? "the cache holds" : "survives";
  const std::string survives = format_duration(limit.survives.value_or(Duration{}));
  const std::string fails = format_duration(limit.fails.value_or(Duration{}));
  switch (limit.kind) {
    case LimitKind::edge:
      return limit.judged_below
                 ? fmt::format("{} {}, and fails at {}", verb, survives, fails)
                 : fmt::format("has nothing to judge up to {}, and fails at {}", survives, fails);
    case LimitKind::survives_all: return fmt::format("{} {}, the longest tried", verb, survives);
    case LimitKind::fails_all: return fmt::format("fails at {}, the shortest tried", fails);
    case LimitKind::idle: return "judged nothing at any length";
    case LimitKind::undecided: break;
  }
  return (limit.judged_below ? fmt::format("{} {}, but has ", verb, survives) : "has ") +
         "no verdict at " + format_duration(limit.no_verdict.value_or(Duration{})) +
         (limit.fails ? ", and fails at " + fails : "");
}

std::string limit_lines(const CheckLimit& limit) {
  constexpr std::size_t indent = 24;
  std::string phrase = limit_phrase(limit);
  if (limit.confirmed)
    phrase += !*limit.confirmed ? " (not confirmed: other seeds disagree)"
              : limit.sharp     ? " (confirmed)"
                                : " (confirmed; in between it varies)";
  std::string text = fmt::format("  {:<22}", to_string(limit.check)) + wrapped(phrase, indent);
  const auto remark = [&](const std::string& more) {
    text += std::string(indent, ' ') + wrapped(more, indent);
  };
  const std::vector<std::string> passes = mapped(limit.passes_beyond, format_duration);
  if (!passes.empty()) remark("not monotonic: it passes again at " + abridged(passes, 6));
  if (!limit.summary.empty()) remark(limit.summary);
  return text;
}

nlohmann::ordered_json limits_json(const Limits& limits, const std::vector<std::string>& steps) {
  using nlohmann::ordered_json;
  const auto seconds = [](std::optional<Duration> length) {
    return length ? ordered_json(to_seconds(*length)) : ordered_json();
  };
  auto checks = ordered_json::object();
  for (const CheckLimit& limit : limits.checks) {
    const std::vector<double> passes = mapped(limit.passes_beyond, to_seconds);
    checks[std::string{to_string(limit.check)}] = {
        {"result", limit_kind_names.at(static_cast<std::size_t>(limit.kind))},
        {"survives", seconds(limit.survives)},
        {"fails", seconds(limit.fails)},
        {"no_verdict", seconds(limit.no_verdict)},
        {"confirmed", limit.confirmed ? ordered_json(*limit.confirmed) : ordered_json()},
        {"sharp", limit.sharp},
        {"monotonic", passes.empty()},
        {"passes_beyond", passes},
        {"summary", limit_phrase(limit)}};
  }
  auto runs = ordered_json::array();
  for (const auto& [key, judgement] : limits.probes) {
    auto verdicts = ordered_json::object();
    for (const CheckLimit& limit : limits.checks)
      verdicts[std::string{to_string(limit.check)}] = to_string(verdict_of(judgement, limit.check));
    runs.push_back(
        {{"seconds", to_seconds(key.first)}, {"repeat", key.second}, {"checks", verdicts}});
  }
  return {{"steps", steps}, {"checks", std::move(checks)}, {"runs", std::move(runs)}};
}

// Only the length may differ from run to run, and a loss counts at any length.
Scenario with_only_lengths_varied(Scenario scenario) {
  scenario.outages = OutageMode::zones;
  if (has_field_outages(scenario)) clear_field(scenario);
  scenario.expect.cache_holds_for = longest_trial;
  return scenario;
}

class LimitCommand final : public Command {
 public:
  void declare(Arguments& arguments) override {
    scenario_.declare(arguments);
    seed_.declare(arguments);
    arguments.repeated_option("--check", "CHECK", checks_, "Only this check (default: all)");
    arguments.offer(check_names());
    arguments.option("--min", "TIME", min_, "The shortest outage to try (default: 1s)");
    arguments.option("--max", "TIME", max_, "The longest (default: 1h, or 1min in real time)");
    arguments.option("--resolution", "TIME", resolution_, "How exact an edge is (default: 1s)");
    arguments.option("--confirm", "N", confirm_,
                     "Runs with other seeds on each side of an edge (default: 2, or 1 in real "
                     "time)");
    arguments.option("--test", "ID", test_,
                     "The test case to run (default: the shortest path with a crossing)");
    suite_.declare(arguments);
    arguments.flag("--json", json_, "Print one JSON document");
  }

  ExitStatus run() override {
    const PreparedScenario prepared{with_only_lengths_varied(suite_.load(scenario_)),
                                    executor_factory({.warn = print_warning})};
    const Scenario& scenario = prepared.scenario;
    const Zones& zones = prepared.zones;
    Executor& executor = *prepared.executor;
    const ExecutorTraits traits = executor.traits();
    const LimitSearch search = search_for(scenario, traits);
    if (zones.zones.empty()) throw std::runtime_error{explain_no_zones(scenario.process, zones)};
    const std::optional<TestCase> test = test_case(scenario, zones);
    if (!test) return ExitStatus::failed;

    Trial trial{test->id, *test, all_variations(scenario.vary).front()};
    // What cannot be scheduled is refused before any run.
    for (const Duration length : {search.shortest, search.longest}) {
      trial.variation.outage = length;
      facts_of(scenario, zones, trial, 0);
    }
    const ScratchFolder scratch;
    executor.prepare(scratch.path());
    const Limits limits = find_limits(search, [&](Duration length, std::size_t repeat) {
      trial.variation.outage = length;
      if (!traits.quick) print_note("Trying an outage of " + format_duration(length));
      const RunFiles files{scratch.path() / "probe.jsonl"};
      files.remove();
      Record observed = run_single(executor, scenario.expect, trial,
                                   trial_seed(seed_.value(), trial, repeat), files);
      if (!observed.error.empty()) observed.judgement.remark = observed.error;
      return observed.judgement;
    });
    return present(limits, step_names(scenario.process, test->path.steps), trial.variation);
  }

 private:
  LimitSearch search_for(const Scenario& scenario, const ExecutorTraits& traits) const {
    const bool real = traits.on_wall_clock;
    const auto time = [](const char* option, const std::optional<std::string>& given,
                         const char* usual) {
      return read_duration(option_entry(option, given.value_or(usual)),
                           std::chrono::milliseconds{1});
    };
    LimitSearch search{.shortest = time("--min", min_, "1s"),
                       .longest = time("--max", max_, real ? "1min" : "1h"),
                       .resolution = time("--resolution", resolution_, "1s")};
    if (search.shortest > search.longest)
      throw InputError{{"--min"},
                       "this is over the longest outage, " + format_duration(search.longest),
                       "raise --max, or lower --min"};
    search.confirmations =
        read_integer(option_entry("--confirm", confirm_.value_or(real ? "1" : "2")), 0, 100);
    std::set<Check> wanted;
    for (const std::string& name : checks_)
      if (scenario.expect.off.contains(
              *wanted.insert(read_check_option("--check", name, scenario.expect)).first))
        throw InputError{{"--check"}, "the scenario switches " + name + " off"};
    for (const CheckInfo& info : checks_of(scenario.expect))
      if (wanted.empty() || wanted.contains(info.check)) search.checks.push_back(info.check);
    return search;
  }

  std::optional<TestCase> test_case(const Scenario& scenario, const Zones& zones) const {
    if (!test_) {
      const ShortPaths shortest = shortest_test_paths(scenario.process, zones, SIZE_MAX, 1);
      if (shortest.paths.empty()) throw std::runtime_error{explain_bound(zones)};
      return TestCase{"T1", shortest.paths.front()};
    }
    const auto tests = suite_.tests(scenario, zones, seed_.value(), json_);
    if (!tests) return std::nullopt;
    const std::vector<std::string> ids = mapped(*tests, &TestCase::id);
    return (*tests)[read_one_of(option_entry("--test", *test_), ids)];
  }

  ExitStatus present(const Limits& limits, const std::vector<std::string>& steps,
                     const Variation& variation) const {
    if (json_) {
      print_json(limits_json(limits, steps));
    } else {
      const Terminal terminal{use_colour()};
      const Variation kind = without_part(variation, "outage");
      std::string text = terminal.bold("Path  ") + wrapped(joined(steps, " -> "), 6);
      if (kind != Variation{}) text += terminal.bold("Kind  ") + wrapped(to_string(kind), 6);
      text += terminal.bold("Runs  ") + std::to_string(limits.probes.size()) + "\n\n" +
              terminal.bold("The longest outage") + "\n";
      for (const CheckLimit& limit : limits.checks) text += limit_lines(limit);
      print(text);
    }
    const auto count = [&](LimitKind kind) {
      return std::ranges::count(limits.checks, kind, &CheckLimit::kind);
    };
    return count(LimitKind::undecided) > 0 || count(LimitKind::idle) == std::ssize(limits.checks)
               ? ExitStatus::no_verdict
               : ExitStatus::fine;
  }

  ScenarioArguments scenario_;
  SuiteArguments suite_;
  SeedArgument seed_;
  std::vector<std::string> checks_;
  std::optional<std::string> min_;
  std::optional<std::string> max_;
  std::optional<std::string> resolution_;
  std::optional<std::string> confirm_;
  std::optional<std::string> test_;
  bool json_ = false;
};

}  // namespace

CommandInfo limit_command() {
  return {"limit", "Find the longest outage that each check survives",
          std::make_unique<LimitCommand>()};
}

}  // namespace notspot
