#pragma once

#include <algorithm>
#include <utility>

#include "emulator/clock.h"
#include "history/event.h"

namespace notspot {

// Writes the history in one device's name. What happens in the warm-up is stamped t = 0.
class Recorder {
 public:
  Recorder(const EventSink& sink, std::string device) : sink_{sink}, device_{std::move(device)} {}

  void record(std::string_view kind, std::vector<Field> fields = {}) const {
    sink_({std::max(simulated_now(), Duration::zero()), device_, std::string{kind},
           std::move(fields)});
  }

 private:
  const EventSink& sink_;
  std::string device_;
};

}  // namespace notspot
