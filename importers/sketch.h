// A scenario that is about to be written. Unlike a Scenario, it knows what was left unsaid.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "importers/diagram.h"
#include "model/process.h"

namespace notspot {

struct SketchDevice {
  std::string name;
  bool linked = true;
  std::optional<double> outage;
};

struct SketchStep {
  std::string name;
  std::string device;  // Empty for the default.
  std::optional<Duration> duration;
  std::optional<double> outage;
  std::optional<Position> at;
  std::optional<DiagramPoint> layout;
  std::string comment;
  std::string set;
};

struct SketchTransition {
  StepId from = 0;
  StepId to = 0;
  std::string id;
  std::string label;
  std::optional<double> outage;
  std::string comment;
  std::string when;
  std::string set;
};

struct Sketch {
  std::string comment;
  std::string name;
  std::vector<SketchDevice> devices;
  std::vector<SketchStep> steps;
  std::vector<SketchTransition> transitions;
  StepId start = 0;
  std::vector<StepId> ends;
  std::string start_comment;
  std::string ends_comment;
  std::vector<guards::Variable> variables;
  std::vector<std::string> unmodelled;
};

std::string scenario_yaml(const Sketch& sketch);

// The same text for one element, on one line and without its comment.
std::string step_yaml(const SketchStep& step);
std::string transition_yaml(const Sketch& sketch, const SketchTransition& transition);

}  // namespace notspot
