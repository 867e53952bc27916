// The NATs at the far ends of links.
#pragma once

#include <map>

#include "emulator/ip/nat_table.h"
#include "history/event.h"
#include "model/scenario.h"

namespace notspot {

class Backbone;
struct Arrival;

// They are not the kernel's, which the built-in software's packets never pass, whose timers would
// ignore `speed`, and which an ordinary user cannot load.
class Nats {
 public:
  Nats(const Scenario& scenario, Backbone& backbone, const EventSink& sink);

  // Gives a device's link one, if it has none. Call it before any packet flows.
  void add(DeviceId device);
  bool has(DeviceId device) const { return nats_.contains(device); }

  // Returns how many flows were open.
  std::size_t forget(DeviceId device);
  // Forgets them too. Returns the new outer address.
  std::uint32_t renumber(DeviceId device);

  // At the end of a run: notes each NAT that had the time to forget what its device sent.
  void note_outlasted() const;

 private:
  struct Nat {
    NatTable table;
    std::size_t renumbered = 0;
    bool carried_tcp = false;
  };

  bool admit(const Arrival& arrival);
  void note_expiry(DeviceId device, const NatTable::Key& flow, Duration quiet) const;

  const Scenario& scenario_;
  Backbone& backbone_;
  const EventSink& sink_;
  std::map<DeviceId, Nat> nats_;
};

}  // namespace notspot
