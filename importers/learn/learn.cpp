#include "importers/learn/learn.h"

#include <fmt/core.h>

#include <algorithm>
#include <map>

#include "base/text/text.h"
#include "importers/lanes.h"

namespace notspot {
namespace {

// A step's visits, by the transition that led to each; under no value, those that began a trip.
using Arrivals = std::map<std::optional<TransitionId>, Visits>;

Visits all_of(const Arrivals& arrivals) {
  Visits visits;
  for (const auto& [way, some] : arrivals) visits.insert(visits.end(), some.begin(), some.end());
  return visits;
}

// A run draws a step's outage from its own or, if that is larger, from that of the transition just
// taken. So a way in that is clearly worse has an outage of its own, and the rest show the step's.
void estimate_outages(LearnedModel& model, StepId step, Arrivals arrivals,
                      const NamedTransitions& raised) {
  constexpr std::size_t most_ways_compared = 50;
  std::vector<std::pair<double, TransitionId>> worst_first;
  for (const auto& [way, visits] : arrivals)
    if (const auto estimate = estimate_outage(visits); way && estimate)
      worst_first.emplace_back(-estimate->share, *way);
  std::sort(worst_first.begin(), worst_first.end());
  const auto set_apart = [&](TransitionId way) {
    model.transitions[way].outage = estimate_outage(arrivals[way]);
    arrivals.erase(way);
  };
  for (const auto& [share, way] : worst_first)
    if (raised.contains({model.steps[model.transitions[way].from].name, model.steps[step].name}))
      set_apart(way);
  worst_first.resize(std::min(worst_first.size(), most_ways_compared));
  for (const auto& [share, way] : worst_first) {
    if (!arrivals.contains(way)) continue;
    Arrivals others = arrivals;
    others.erase(way);
    if (is_clearly_worse(arrivals[way], all_of(others))) set_apart(way);
  }
  model.steps[step].outage = estimate_outage(all_of(arrivals));
}

// Returns whether its visits agree on the device.
bool describe_step(LearnedStep& step, const Visits& visits) {
  step.visits = visits.size();
  step.duration = estimate_duration(visits);
  step.at = visits.front()->at;
  bool one_device = true;
  for (const SeenVisit* visit : visits) {
    step.samples += visit->samples;
    if (visit->at != step.at) step.at.reset();
    if (step.device.empty()) step.device = visit->device;
    one_device = one_device && (visit->device.empty() || visit->device == step.device);
  }
  return one_device;
}

std::string interval_of(const OutageEstimate& outage) {
  return fmt::format("outage {} to {}", outage.low, outage.high);
}

}  // namespace

LearnedModel learn_model(FieldData& data, const NamedTransitions& raised) {
  if (data.trips.empty()) {
    const Diagnostic cause = data.warnings.empty() ? Diagnostic{} : data.warnings.back();
    throw InputError{cause.where, "there is nothing to learn from: " + cause.message};
  }
  LearnedModel model{.trips = data.trips.size()};
  std::map<std::string_view, StepId> steps;
  std::map<std::pair<StepId, StepId>, TransitionId> transitions;
  std::vector<Arrivals> arrivals;
  for (const Trip& trip : data.trips) {
    std::optional<StepId> previous;
    for (const SeenVisit& visit : trip.visits) {
      const StepId step = steps.emplace(visit.step, steps.size()).first->second;
      if (step == most_diagram_nodes) {
        throw InputError{{},
                         fmt::format("the logs are over the limit of {} steps", most_diagram_nodes),
                         "a step's name should not hold a time or a serial number"};
      }
      if (step == model.steps.size()) model.steps.push_back({visit.step});
      arrivals.resize(model.steps.size());
      std::optional<TransitionId> way;
      if (previous) {
        way = transitions.emplace(std::pair{*previous, step}, transitions.size()).first->second;
        if (way == model.transitions.size()) model.transitions.push_back({*previous, step});
      }
      ++(way ? model.transitions[*way].count : model.steps[step].starts);
      arrivals[step][way].push_back(&visit);
      previous = step;
    }
    if (trip.finished) ++model.steps[*previous].ends;
  }

  std::vector<std::string> mixed;
  for (StepId step = 0; step < model.steps.size(); ++step) {
    if (!describe_step(model.steps[step], all_of(arrivals[step])))
      mixed.push_back(model.steps[step].name);
    estimate_outages(model, step, arrivals[step], raised);
  }
  if (!mixed.empty()) {
    data.warnings.push_back({{},
                             fmt::format("several devices did {}, so the devices were taken for "
                                         "units of one kind",
                                         quoted_names(mixed, 5))});
  }
  // A run gives each step a place even where nothing moves.
  const bool moves = std::any_of(model.steps.begin(), model.steps.end(),
                                 [](auto& step) { return step.at && *step.at != Position{}; });
  for (LearnedStep& step : model.steps) {
    if (!mixed.empty()) step.device.clear();
    if (!moves) step.at.reset();
  }
  return model;
}

SketchStep sketch_of(const LearnedStep& step) {
  std::string comment = fmt::format("{}{}", evidence_mark, counted(step.visits, "visit"));
  if (step.samples > 0) comment += ", " + counted(step.samples, "sample");
  if (step.outage) comment += "; " + interval_of(*step.outage);
  return {.name = step.name,
          .device = step.device,
          .duration = step.duration,
          .outage = step.outage ? std::optional{step.outage->share} : std::nullopt,
          .at = step.at,
          .comment = comment};
}

SketchTransition sketch_of(const LearnedTransition& transition) {
  const std::optional<OutageEstimate>& outage = transition.outage;
  return {.from = transition.from,
          .to = transition.to,
          .outage = outage ? std::optional{outage->share} : std::nullopt,
          .comment = fmt::format("{}{}{}", evidence_mark, counted(transition.count, "time"),
                                 outage ? "; " + interval_of(*outage) : "")};
}

Sketch sketch_of(const LearnedModel& model) {
  Sketch sketch{.comment = fmt::format("{}field data. Each range of outage is a 95% interval.",
                                       learned_heading)};
  std::vector<SketchDevice>& devices = sketch.devices;
  std::map<std::string, std::size_t> positions;
  for (const LearnedStep& learned : model.steps) {
    SketchStep& step = sketch.steps.emplace_back(sketch_of(learned));
    if (step.device.empty()) step.device = "device";
    const auto [position, fresh] = positions.emplace(step.device, devices.size());
    if (fresh) devices.push_back({step.device, false});
    SketchDevice& device = devices[position->second];
    device.linked = device.linked || step.outage > 0 || !names_back_end(step.device);
  }
  if (devices.size() == 1 && devices[0].name == "device") {
    devices.clear();
    for (SketchStep& step : sketch.steps) step.device.clear();
  }
  for (const LearnedTransition& transition : model.transitions)
    sketch.transitions.push_back(sketch_of(transition));
  return sketch;
}

EndpointClues endpoint_clues(const LearnedModel& model) {
  EndpointClues clues;
  for (StepId step = 0; step < model.steps.size(); ++step) {
    if (model.steps[step].starts > 0) clues.starts.push_back(step);
    if (model.steps[step].ends > 0) clues.ends.push_back(step);
  }
  const auto trips_begun = [&](StepId step) { return model.steps[step].starts; };
  std::ranges::stable_sort(clues.starts, std::greater{}, trips_begun);
  return clues;
}

void warn_of_stops(const LearnedModel& model, std::vector<Diagnostic>& warnings) {
  std::vector<std::string> stops;
  for (const LearnedStep& step : model.steps)
    if (step.ends > 0 && 2 * step.ends < step.visits && 2 * step.ends <= model.trips)
      stops.push_back(
          fmt::format("'{}' ({} of {})", step.name, step.ends, counted(step.visits, "visit")));
  if (stops.empty()) return;
  warnings.push_back({{},
                      "trips seldom stop at these ends: " + abridged(stops, 20),
                      "if those trips were cut short, name the true ends with --ends"});
}

void warn_of_doubts(const LearnedModel& model, double threshold,
                    std::vector<Diagnostic>& warnings) {
  std::vector<std::string> doubtful, unknown;
  for (const LearnedStep& step : model.steps) {
    if (!step.outage) unknown.push_back(step.name);
    if (step.outage && step.outage->low <= threshold && step.outage->high > threshold)
      doubtful.push_back(step.name);
  }
  if (!unknown.empty())
    warnings.push_back({{}, "the logs do not show the outage of " + quoted_names(unknown, 20)});
  if (doubtful.empty()) return;
  warnings.push_back({{},
                      fmt::format("more visits could put {} on the other side of the threshold {}",
                                  quoted_names(doubtful, 20), threshold)});
}

}  // namespace notspot
