// What a radio's or a wire's own cut cannot do, done to IP packets as they come off any link.
#pragma once

#include <functional>
#include <memory>

#include "base/random.h"
#include "model/process.h"
#include "model/variation.h"

namespace notspot {

class Backbone;

// It must be there before the connections that it is to reset.
class Gate {
 public:
  enum class Victims { all, large_packets, look_ups };

  virtual ~Gate() = default;

  // Which packets a closed gate kills. At first, all. Users' gates need none of these three.
  virtual void restrict_to(Victims /*victims*/) {}
  virtual std::size_t packets_killed() const { return 0; }
  virtual bool has_reset_any() const { return false; }

  // The share of packets that die rises evenly from none to all, over `fade`.
  virtual void close(DeviceId device, Direction direction, Duration fade) = 0;
  virtual void open(DeviceId device) = 0;
  // Hands a reset to both ends of each TCP connection over the device's link.
  virtual void reset_connections(DeviceId device) = 0;
};

// `sent` hears of each packet with data that gets through from a device.
std::unique_ptr<Gate> make_gate(Backbone& backbone, Seed seed, std::function<void(DeviceId)> sent);

}  // namespace notspot
