// A trial with its scenario, as it crosses into a guest.
#pragma once

#include "base/random.h"
#include "executors/virtual/guest_link.h"
#include "model/trial.h"
#include "model/zones.h"

namespace notspot {

struct GuestTrial {
  Scenario scenario;
  Zones zones;
  Trial trial;
  Seed seed = 0;
};

// The scenario goes as its source. Of what may have been changed since it was read, only times
// and the causes of outages go with it.
GuestMessage trial_message(const Scenario& scenario, const Zones& zones, const Trial& trial,
                           Seed seed);

// Throws std::runtime_error if it would not follow the schedule that the sender had in mind.
GuestTrial trial_in(const GuestMessage& message);

}  // namespace notspot
