// A model of the process, from the trips that were seen.
#pragma once

#include <optional>
#include <set>
#include <string>
#include <utility>
#include <vector>

#include "importers/endpoints.h"
#include "importers/learn/estimates.h"
#include "importers/learn/trips.h"

namespace notspot {

struct LearnedStep {
  std::string name;
  std::string device;  // Empty unless the logs give every step just one.
  std::optional<Position> at;
  std::optional<Duration> duration;
  std::optional<OutageEstimate> outage;
  std::size_t visits = 0;
  std::size_t samples = 0;
  std::size_t starts = 0;  // How many trips began with it.
  std::size_t ends = 0;
};

struct LearnedTransition {
  StepId from = 0;
  StepId to = 0;
  std::size_t count = 0;
  // Only where its step is offline more after it than after the other ways in.
  std::optional<OutageEstimate> outage;
};

// In the order of their first sighting.
struct LearnedModel {
  std::vector<LearnedStep> steps;
  std::vector<LearnedTransition> transitions;
  std::size_t trips = 0;
};

using NamedTransitions = std::set<std::pair<std::string, std::string>>;

// `raised` are the transitions that are known to have an outage above their step's. Adds to the
// data's warnings. Throws InputError where there is no trip.
LearnedModel learn_model(FieldData& data, const NamedTransitions& raised = {});

// Begins each comment that gives counts, so that an update can tell it from the user's own.
inline constexpr std::string_view evidence_mark = "seen: ";
inline constexpr std::string_view learned_heading = "Learned from ";

SketchStep sketch_of(const LearnedStep& step);
SketchTransition sketch_of(const LearnedTransition& transition);
// Without its name, start and ends.
Sketch sketch_of(const LearnedModel& model);
EndpointClues endpoint_clues(const LearnedModel& model);

// Names the ends that most trips go on from, since a log that was cut short makes such ends.
void warn_of_stops(const LearnedModel& model, std::vector<Diagnostic>& warnings);

// Names the steps that more data might put on the other side of the threshold.
void warn_of_doubts(const LearnedModel& model, double threshold, std::vector<Diagnostic>& warnings);

}  // namespace notspot
