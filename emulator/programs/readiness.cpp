#include "emulator/programs/readiness.h"

#include <fmt/core.h>

#include <algorithm>

#include "base/text/text.h"

namespace notspot {
namespace {

constexpr std::chrono::milliseconds between_looks{25};
// Some programs are never idle.
constexpr std::chrono::seconds longest_settling{5};

}  // namespace

bool ReadinessWatch::ready(const Job& job, const ProcessTable& processes) {
  const Readiness& ready = job.transcript().author().program.ready;
  if (!job.started) return false;
  if (ready.exit && !job.status) return false;
  if (ready.line && !job.transcript().saw_ready_line()) return false;
  if (is_declared(ready) && !ready.port) return true;

  const WallClock::time_point now = WallClock::now();
  if (now - looked_ < between_looks) return false;
  const auto waited = std::min<WallClock::duration>(now - looked_, 2 * between_looks);
  looked_ = now;
  if (ready.port) return processes.listens_on(*ready.port);
  const auto busy = [&](const ProcessInfo& one) { return one.job == job.number() && one.busy; };
  if (std::ranges::none_of(processes.list(), busy)) idle_ += waited;
  return idle_ >= settle_ || now - began_ >= longest_settling;
}

bool ReadinessWatch::overdue(const Job& job) const {
  const Readiness& ready = job.transcript().author().program.ready;
  return is_declared(ready) && WallClock::now() - began_ > ready.within;
}

bool is_declared(const Readiness& ready) { return ready.port || ready.line || ready.exit; }

std::string describe(const Readiness& ready) {
  std::vector<std::string> parts;
  if (ready.port) parts.push_back(fmt::format("listen on port {}", *ready.port));
  if (ready.line) parts.push_back(fmt::format("print a line like '{}'", printable(*ready.line)));
  if (ready.exit) parts.push_back(fmt::format("exit with status {}", *ready.exit));
  return joined(parts, " and ");
}

}  // namespace notspot
