#include "controller/smoke.h"

#include <algorithm>
#include <set>

#include "controller/workers/interruption.h"
#include "controller/workers/worker.h"
#include "model/field/field_outages.h"
#include "model/schedule.h"

namespace notspot {
namespace {

std::size_t acting_steps(const Process& process, const Path& path) {
  return std::ranges::count_if(std::set(path.steps.begin(), path.steps.end()), [&](StepId step) {
    const StepActions& actions = process.steps[step].actions;
    return !actions.run.empty() || !actions.send.empty() || actions.disrupts();
  });
}

// Enough for a few readings, where the scenario says how often they come.
Duration smoke_length(const Scenario& scenario) {
  using std::chrono::seconds;
  Duration slowest{};
  for (const auto& [device, program] : all_programs(scenario))
    slowest = std::max(slowest, program->produces_every.value_or(Duration{}));
  if (slowest == Duration::zero()) return seconds{30};
  return std::clamp<Duration>(4 * slowest, seconds{10}, seconds{40});
}

}  // namespace

SmokeTest plan_smoke_test(Scenario scenario, const Zones& zones,
                          const std::vector<TestCase>& tests) {
  const TestCase& test = *std::ranges::max_element(tests, {}, [&](const TestCase& one) {
    return std::pair{acting_steps(scenario.process, one.path), -std::ssize(one.path.steps)};
  });
  const std::vector<Crossing> crossings = crossings_of(test.path, zones);
  auto outside = std::ssize(test.path.steps);
  for (const Crossing& crossing : crossings)
    outside -= static_cast<std::ptrdiff_t>(crossing.last - crossing.first + 1);

  // Half of the time goes to the other steps, a tenth to the outages, and the rest to recovery.
  const Duration length = smoke_length(scenario);
  const auto returns = std::max<std::ptrdiff_t>(std::ssize(crossings), 1);
  const Duration outage = length / 10 / returns;
  const Duration each_step = length / 2 / std::max<std::ptrdiff_t>(outside, 1);
  for (Step& step : scenario.process.steps) {
    step.duration = each_step;
    for (Restart& restart : step.actions.restart) restart.down = std::min(restart.down, outage);
  }
  scenario.recover = length * 4 / 10 / returns;
  scenario.outages = OutageMode::zones;
  if (has_field_outages(scenario)) clear_field(scenario);
  scenario.programs.max_lag = length;  // No time is judged.

  Trial trial{test.id, test, {}};
  if (!crossings.empty()) trial.variation.outage = outage;
  const Duration end = make_schedule(scenario, zones, trial, 0).end;
  return {std::move(scenario), trial, end};
}

Record run_smoke_test(const SmokeTest& test, Executor& executor, Seed seed, const RunFiles& files) {
  const Interruption interruption;
  executor.prepare(files.folder());
  Worker worker{executor, test.scenario.expect, test.trial, seed, files, {.exact = true}};
  while (!interruption.requested()) {
    Worker::wait_for_any({&worker});
    if (std::optional<Record> observed = worker.collect()) return std::move(*observed);
  }
  throw std::runtime_error{"the smoke test was interrupted"};
}

}  // namespace notspot
