#include "history/link_log.h"

#include <algorithm>

namespace notspot {

LinkLog::LinkLog(std::vector<Outage> outages, Duration patience)
    : outages_{std::move(outages)}, patience_{patience}, deadline_after_(outages_.size()) {
  Duration down{};
  for (const Outage& outage : outages_) {
    down_time_before_.push_back(down);
    down += outage.length();
  }
  for (std::size_t i = outages_.size(); i-- > 0;) {
    if (!outages_[i].restored) continue;
    const Duration deadline = outages_[i].end + patience_;
    const bool broken = i + 1 < outages_.size() && outages_[i + 1].begin < deadline;
    deadline_after_[i] = broken ? deadline_after_[i + 1] : deadline;
  }
}

const Outage* LinkLog::latest_outage(Duration t) const {
  const std::size_t begun = begun_by(t);
  return begun == 0 ? nullptr : &outages_[begun - 1];
}

const Outage* LinkLog::outage_at(Duration t) const {
  const Outage* latest = latest_outage(t);
  return latest && latest->lasts_past(t) ? latest : nullptr;
}

bool LinkLog::up_between(Duration from, Duration to) const {
  const std::size_t next = begun_by(from);
  return !outage_at(from) && (next == outages_.size() || outages_[next].begin >= to);
}

Duration LinkLog::connected_time(Duration from, Duration to) const {
  return to - from - (down_time_until(to) - down_time_until(from));
}

std::optional<Duration> LinkLog::delivery_deadline(Duration t) const {
  if (up_between(t, t + patience_)) return t + patience_;
  return deadline_after_[outage_at(t) ? begun_by(t) - 1 : begun_by(t)];
}

std::size_t LinkLog::begun_by(Duration t) const {
  return std::ranges::upper_bound(outages_, t, {}, &Outage::begin) - outages_.begin();
}

Duration LinkLog::down_time_until(Duration t) const {
  const std::size_t begun = begun_by(t);
  if (begun == 0) return {};
  const Outage& latest = outages_[begun - 1];
  return down_time_before_[begun - 1] + std::min(t, latest.end) - latest.begin;
}

}  // namespace notspot
