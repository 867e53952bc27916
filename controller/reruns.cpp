#include "controller/reruns.h"

#include <algorithm>
#include <utility>

namespace notspot {
namespace {

// Once may be a hiccup of the machine. Twice, and running it again will not help.
constexpr int most_lags_alone = 2;

}  // namespace

RunAttempt Reruns::attempt_at(const RunKey& key) const {
  const auto retry = retries_.find(key);
  return retry == retries_.end() ? RunAttempt{} : retry->second.attempt;
}

std::size_t Reruns::room_of(const RunKey& key) const {
  const auto retry = retries_.find(key);
  return retry == retries_.end() ? room_ : std::min(room_, retry->second.room);
}

bool Reruns::has_room_for(const RunKey& key) const {
  const auto fits = [&](const RunKey& one) { return running_.size() < room_of(one); };
  return fits(key) && std::ranges::all_of(running_, fits, [](auto& entry) { return entry.first; });
}

void Reruns::started(const RunKey& key) {
  running_[key] = 0;
  for (auto& [other, crowd] : running_) crowd = std::max(crowd, running_.size());
}

bool Reruns::finished(const RunKey& key, Rerun wanted) {
  const std::size_t crowd = running_.extract(key).mapped();
  Retry& retry = retries_.try_emplace(key, Retry{.room = jobs_}).first->second;
  bool again = false;
  if (wanted == Rerun::with_less_beside) {
    retry.room = std::max<std::size_t>(crowd / 2, 1);
    room_ = std::min(room_, retry.room);
    again = crowd > 1 || ++retry.lagged_alone < most_lags_alone;
  } else {
    room_ = std::min(room_ + 1, jobs_);
    again = wanted == Rerun::at_real_speed && !std::exchange(retry.attempt.exact, true);
  }
  ++retry.attempt.number;
  if (!again) retries_.erase(key);
  return !again;
}

}  // namespace notspot
