// A trial that is being made smaller: one straight run through the process, spelt out.
#pragma once

#include <map>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "model/schedule.h"

namespace notspot {

// A visit to a step, a piece of one, or a wait after one.
struct Stage {
  StepId step = 0;
  Duration duration{};
  std::optional<std::size_t> outage;  // Stages next to each other with one number are one outage.
  bool begins_step = true;
  bool ends_step = true;
};

struct Reduction {
  Path path;
  std::vector<Stage> stages;
  Variation variation;  // Its `outage` is in the stages instead.
  // The stages hold every wait and every sampled outage of one run, so the path is fixed.
  bool transcribed = false;
  bool without_field = false;  // They also stand in for the traces and the geometry.
  std::map<std::string, std::size_t> fleet_counts;  // 0 leaves the device out.
};

// With each crossing as one outage, and no other. `lengths` has an entry for each crossing, or is
// empty for the lengths as modelled.
std::vector<Stage> stages_along(const Process& process, const Zones& zones, const Path& path,
                                const std::vector<Duration>& lengths);

// With the outages that the schedule gives the device of each step.
std::vector<Stage> transcribe(const Process& process, const Schedule& schedule);

// With the outages of its traces and geometry among the planned ones.
Schedule with_field_as_planned(Schedule schedule);

// By number.
std::map<std::size_t, Duration> outage_lengths(const Reduction& reduction);

Reduction with_outage_length(Reduction reduction, std::size_t outage, Duration length);
Reduction without_outages(Reduction reduction, const Process& process,
                          const std::set<std::size_t>& outages);

}  // namespace notspot
