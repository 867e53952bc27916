// Why a device had no link where it was. A history says only "geometry", and the scenario the rest.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "model/field/reception.h"
#include "results/record.h"

namespace notspot {

struct BlockedStretch {
  Interval time;
  std::optional<Blockage> blockage;  // None where a station was in reach.
};

// "out of range", "in the tunnel 'underpass'".
std::string describe(const Blockage& blockage);

// The way of each device in one run. The results must outlive it.
class RunWays {
 public:
  RunWays(const CampaignResults& results, const Zones& zones, const Record& record);

  Track track_of(DeviceId device) const;
  // Divides `time` wherever the cause changes.
  std::vector<BlockedStretch> stretches(DeviceId device, const Track& track, Interval time) const;
  // "van was in the tunnel 'underpass' 0:08-0:14", for the outages of the geometry that the
  // finding's first problem meets. Empty if there is none.
  std::string whereabouts(const Finding& finding) const;

 private:
  const Scenario& scenario_;
  Schedule schedule_;
};

}  // namespace notspot
