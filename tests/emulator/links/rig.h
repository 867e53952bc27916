// A network without software: datagrams flow both ways, while a test cuts and restores the links.
#pragma once

#include <deque>
#include <memory>
#include <string>
#include <vector>

#include "emulator/network.h"
#include "emulator/simulation.h"
#include "model/schedule.h"

namespace notspot::testing {

struct Datagram {
  Duration sent{};
  std::vector<Duration> arrivals;
};

struct Flow {
  std::deque<Datagram> datagrams;
  int damaged = 0;

  // Of the datagrams sent in that time.
  double share_arrived(Interval sent) const;
  int arrivals_within(Interval time) const;
  int duplicates() const;
};

struct Traffic {
  Duration period{};
  std::size_t smallest = 8;  // Sizes in bytes take turns from this one up.
  std::size_t largest = 8;
};

class Rig {
 public:
  // Devices 0 to count - 1 have this link. The hub follows.
  explicit Rig(const std::string& link, int count = 1, Seed seed = 1);

  Network& network() { return network_; }
  const History& history() const { return history_; }

  // Sends in that time. `address` is by default that of `to`.
  const Flow& flow(DeviceId from, DeviceId to, Interval time, const Traffic& traffic,
                   std::optional<ns3::Ipv4Address> address = {});
  void cut(DeviceId device, Interval time);
  void run_until(Duration t) { simulation_.run_until(t); }

  // In seconds.
  std::vector<double> radio_times(DeviceId device, std::string_view state) const;

 private:
  Scenario scenario_;
  History history_;
  EventSink sink_ = [this](Event event) { history_.push_back(std::move(event)); };
  std::deque<Flow> flows_;
  Simulation simulation_;
  Network network_;
};

}  // namespace notspot::testing
