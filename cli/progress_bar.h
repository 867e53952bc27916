// Shows on standard error how far a campaign is. Silent unless that is a terminal.
#pragma once

#include <chrono>
#include <cstddef>
#include <string>

#include "results/record.h"

namespace notspot {

class ProgressBar {
 public:
  ProgressBar();
  // Leaves the line empty.
  ~ProgressBar();
  ProgressBar(const ProgressBar&) = delete;
  ProgressBar& operator=(const ProgressBar&) = delete;

  // Cheap: it draws at most ten times a second.
  void update(const CampaignResults& results);

  void show(const std::string& line) const;

 private:
  using Clock = std::chrono::steady_clock;

  bool shown_;
  Clock::time_point started_ = Clock::now();
  Clock::time_point drawn_;
};

// "[#####---------------] 3/12 runs, 1 failed, 0:04"
std::string progress_line(const CampaignResults& results, Duration elapsed);

}  // namespace notspot
