#include "model/field/shaper.h"

namespace notspot {

Shaper::Shaper(const Playback* playback, Duration until, Bandwidth steady)
    : playback_{playback},
      metered_until_{playback && playback->meters() ? playback->end(until) : Duration::min()},
      steady_{steady} {}

std::optional<Duration> Shaper::admit(Duration now, std::size_t bytes) {
  while (!departures_.empty() && departures_.front() < now) departures_.pop_front();
  if (departures_.size() == capacity) return std::nullopt;
  Duration free = departures_.empty() ? now : departures_.back();
  if (now >= Duration::zero() && free <= metered_until_) {
    if (const std::optional<Duration> left = leave_by_chances(free, bytes))
      return departures_.emplace_back(*left);
    free = metered_until_;
  }
  const double seconds =
      8 * static_cast<double>(bytes) / static_cast<double>(steady_.bits_per_second);
  return departures_.emplace_back(free + from_seconds(seconds));
}

std::optional<Duration> Shaper::leave_by_chances(Duration now, std::size_t bytes) {
  if (playback_->time_of_chance(chance_) < now) {
    chance_ = playback_->first_chance_from(now);
    used_ = 0;
  }
  used_ += std::max<std::size_t>(bytes, 1);
  const Duration left = playback_->time_of_chance(chance_ + (used_ - 1) / bytes_per_chance);
  chance_ += used_ / bytes_per_chance;
  used_ %= bytes_per_chance;
  return left <= metered_until_ ? std::optional{left} : std::nullopt;
}

}  // namespace notspot
