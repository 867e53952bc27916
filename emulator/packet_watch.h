// Counts the packets that come off the devices' links, so that an outage can begin at one of them.
#pragma once

#include <functional>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "emulator/clock.h"
#include "history/event.h"
#include "model/process.h"
#include "model/variation.h"

namespace notspot {

class Backbone;
struct Arrival;
struct PacketKind;

class PacketWatch {
 public:
  // `dead` is a link's own cut. In any other outage the gate decides which packets die.
  enum class Condition { up, down, dead };
  // Gets the packet in words, such as "downlink CONNACK", or nothing if it never came.
  using Cut = std::function<void(std::optional<std::string> packet)>;

  PacketWatch(Backbone& backbone, std::function<Condition(DeviceId)> link_of);
  ~PacketWatch();

  // Counts from now on. Packets that come in an outage do not count.
  void await(DeviceId device, const PacketCut& at, Duration patience, Cut cut);

  // Notes the next few packets of the device, counted likewise. Only the first call acts.
  void note_from_now(DeviceId device);
  // The fields of a `packet-noted` for each.
  const std::vector<std::vector<Field>>& notes() const { return notes_; }

 private:
  struct Wait {
    PacketCut at;
    int counted = 0;
    Cut cut;
    Timer patience;
    bool came = false;
    std::vector<std::function<void()>> held;  // Each lets a packet arrive again.
  };

  bool admit(const Arrival& arrival);
  void note(const Arrival& arrival, const PacketKind& kind);
  void end_wait(DeviceId device, const std::optional<std::string>& packet);

  Backbone& backbone_;
  std::function<Condition(DeviceId)> link_of_;
  std::map<DeviceId, Wait> waits_;
  std::optional<DeviceId> noted_device_;
  std::optional<Duration> noted_since_;
  std::vector<std::vector<Field>> notes_;
};

}  // namespace notspot
