#include "controller/narrowing/reduction.h"

#include <algorithm>
#include <utility>

namespace notspot {
namespace {

// In proportion, to the millisecond, and adding up exactly.
void scale_outage(std::vector<Stage>& stages, std::size_t outage, Duration length) {
  std::vector<Stage*> parts;
  Duration total{};
  for (Stage& stage : stages)
    if (stage.outage == outage) total += parts.emplace_back(&stage)->duration;
  if (total == length) return;
  Duration passed{};
  Duration given{};
  for (Stage* part : parts) {
    passed += part->duration;
    const double share = total > Duration::zero() ? to_seconds(passed) / to_seconds(total) : 0;
    const Duration until = part == parts.back() ? length
                                                : std::chrono::floor<std::chrono::milliseconds>(
                                                      from_seconds(to_seconds(length) * share));
    part->duration = until - given;
    given = until;
  }
}

}  // namespace

std::vector<Stage> stages_along(const Process& process, const Zones& zones, const Path& path,
                                const std::vector<Duration>& lengths) {
  std::vector<Stage> stages;
  stages.reserve(path.steps.size());
  for (const StepId step : path.steps) stages.push_back({step, process.steps[step].duration});
  const std::vector<Crossing> crossings = crossings_of(path, zones);
  for (std::size_t outage = 0; outage < crossings.size(); ++outage) {
    for (std::size_t i = crossings[outage].first; i <= crossings[outage].last; ++i)
      stages[i].outage = outage;
    if (!lengths.empty()) scale_outage(stages, outage, lengths[outage]);
  }
  return stages;
}

std::vector<Stage> transcribe(const Process& process, const Schedule& schedule) {
  std::vector<Stage> stages;
  for (std::size_t visit = 0; visit < schedule.visits.size(); ++visit) {
    const auto& [step, time] = schedule.visits[visit];
    const std::size_t first = stages.size();
    Duration now = time.begin;
    const auto add = [&, at = step](Duration until, std::optional<std::size_t> outage) {
      if (until <= now) return;
      stages.push_back({at, until - now, outage, stages.size() == first, false});
      now = until;
    };
    const auto add_all = [&, device = process.steps[step].device](Duration until) {
      for (std::size_t i = 0; i < schedule.outages.size(); ++i) {
        const PlannedOutage& outage = schedule.outages[i];
        if (outage.time.begin >= until) break;
        if (outage.device != device) continue;
        add(outage.time.begin, std::nullopt);
        add(std::min(outage.time.end, until), i);
      }
      add(until, std::nullopt);
    };
    add_all(time.end);
    if (stages.size() == first) stages.push_back({step});
    stages.back().ends_step = true;
    const bool last = visit + 1 == schedule.visits.size();
    add_all(last ? schedule.end : schedule.visits[visit + 1].time.begin);
  }
  return stages;
}

Schedule with_field_as_planned(Schedule schedule) {
  for (const FieldOutage& outage : std::exchange(schedule.field_outages, {}))
    schedule.outages.push_back({outage.device, outage.time});
  std::ranges::stable_sort(schedule.outages, {},
                           [](const PlannedOutage& outage) { return outage.time.begin; });
  return schedule;
}

std::map<std::size_t, Duration> outage_lengths(const Reduction& reduction) {
  std::map<std::size_t, Duration> lengths;
  for (const Stage& stage : reduction.stages)
    if (stage.outage) lengths[*stage.outage] += stage.duration;
  return lengths;
}

Reduction with_outage_length(Reduction reduction, std::size_t outage, Duration length) {
  scale_outage(reduction.stages, outage, length);
  return reduction;
}

Reduction without_outages(Reduction reduction, const Process& process,
                          const std::set<std::size_t>& outages) {
  std::vector<Stage> stages;
  for (Stage stage : reduction.stages) {
    if (stage.outage && outages.contains(*stage.outage)) {
      stage.outage.reset();
      if (!reduction.transcribed) stage.duration = process.steps[stage.step].duration;
    }
    if (stage.begins_step || stage.outage || stages.back().outage || stages.back().ends_step) {
      stages.push_back(stage);
      continue;
    }
    stages.back().duration += stage.duration;
    stages.back().ends_step = stage.ends_step;
  }
  reduction.stages = std::move(stages);
  return reduction;
}

}  // namespace notspot
