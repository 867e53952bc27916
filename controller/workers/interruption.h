#pragma once

#include <csignal>
#include <utility>
#include <vector>

namespace notspot {

// While one lives, Ctrl-C, SIGTERM and SIGHUP ask us to stop instead of ending the process.
class Interruption {
 public:
  Interruption();
  ~Interruption();
  Interruption(const Interruption&) = delete;
  Interruption& operator=(const Interruption&) = delete;

  bool requested() const;

 private:
  std::vector<std::pair<int, struct sigaction>> replaced_;
};

}  // namespace notspot
