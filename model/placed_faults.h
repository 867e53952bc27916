// Where and when a placed defect acts in a trial.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "model/schedule.h"

namespace notspot {

// Those that act anywhere, with an empty place, and then the placed ones. Each comes once.
std::vector<PlacedFault> faults_of(const AppSettings& app);
// With these faults in place of its own.
AppSettings with_faults(AppSettings app, const std::vector<PlacedFault>& faults);

// "peers-not-told from hatch to ramp"
std::string describe_fault(const Process& process, const PlacedFault& fault);

// Positions in Path::steps, both inclusive.
struct Stretch {
  std::size_t first = 0;
  std::size_t last = 0;
};

// The crossings at the place, or where it names a step, the visits to that. In order.
std::vector<Stretch> stretches_at(const FaultPlace& place, const Path& path,
                                  const std::vector<Crossing>& crossings);

// When each placed fault acts on one device, by the fault's name. In order, and never empty.
using ActingTimes = std::map<std::string, std::vector<Interval>>;

// By device. A fault acts from the beginning of an outage that meets its place. Many do their harm
// on the return, so it goes on until the device's next outage, or the next step with a restart.
std::vector<ActingTimes> acting_times(const Scenario& scenario, const Zones& zones,
                                      const Trial& trial, const Schedule& schedule,
                                      const std::vector<PlacedFault>& faults);

}  // namespace notspot
