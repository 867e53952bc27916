// What an outage does to a device. When it does so is for Outages to say.
#pragma once

#include <functional>
#include <memory>
#include <set>
#include <vector>

#include "base/random.h"
#include "history/event.h"
#include "model/scenario.h"

namespace notspot {

class Gate;
class Network;

// What the kinds of one trial act on.
class OutageSite {
 public:
  // `sent` is as for make_gate().
  OutageSite(Network& network, Seed seed, std::function<void(DeviceId)> sent);
  ~OutageSite();

  Network& network() const { return network_; }
  // It costs time for every packet, so the first call makes it. Call it before any packet flows.
  Gate& gate();
  // The link's own cut, in both directions. Repeating it does nothing.
  void unplug(DeviceId device, bool unplugged);

 private:
  Network& network_;
  Seed seed_;
  std::function<void(DeviceId)> sent_;
  std::unique_ptr<Gate> gate_;
  std::set<DeviceId> unplugged_;
};

// One serves all devices of a trial. For each device, begin() and end() come in turn, however its
// outages overlap.
class OutageKind {
 public:
  virtual ~OutageKind() = default;
  virtual void begin(DeviceId device) = 0;
  virtual void end(DeviceId device) = 0;
};

struct OutageKinds {
  std::vector<std::unique_ptr<OutageKind>> kinds;  // One for each key of the table.
  std::vector<Field> fields;                       // Those that are not defaults, for `link-down`.
};

OutageKinds outage_kinds_of(const Variation& variation, OutageSite& site);

}  // namespace notspot
