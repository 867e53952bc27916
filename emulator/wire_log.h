// Logs what passes each device's end of its link, where the scenario asks for that.
#pragma once

#include <memory>
#include <vector>

#include "history/event.h"
#include "model/scenario.h"

namespace notspot {

class Network;

class WireLog {
 public:
  WireLog(const Scenario& scenario, const Network& network, const EventSink& sink);
  ~WireLog();

  // Logs the traffic that is still held back, and nothing after that.
  void close();

 private:
  class Tap;
  std::vector<std::shared_ptr<Tap>> taps_;
};

}  // namespace notspot
