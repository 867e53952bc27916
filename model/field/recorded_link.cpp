#include "model/field/recorded_link.h"

namespace notspot {

Playback::Playback(const LinkTrace& trace, const PlaybackSettings& settings)
    : length_{std::min(trace.length, settings.to.value_or(trace.length)) - settings.from},
      meters_{trace.format == LinkTrace::Format::mahimahi},
      repeats_{settings.repeat.value_or(meters_)} {
  const Duration from = settings.from;
  for (const Duration chance : trace.chances)
    if (chance >= from && chance - from <= length_) chances_.push_back(chance - from);
  for (const Interval& down : trace.down) {
    const Interval part{std::max(down.begin, from) - from, std::min(down.end - from, length_)};
    if (part.end > part.begin) outages_.push_back(part);
  }
  if (meters_) find_silences(settings.gap);
}

void Playback::find_silences(Duration gap) {
  if (chances_.empty()) return outages_.push_back({Duration::zero(), length_});
  if (chances_.front() > gap) opening_ = {Duration::zero(), chances_.front()};
  outages_ = gaps_over(chances_, gap);
  const Interval closing{chances_.back(), repeats_ ? length_ + chances_.front() : length_};
  if (closing.length() > gap) outages_.push_back(closing);
}

std::vector<Interval> Playback::outages(Duration until, std::size_t most) const {
  until = end(until);
  std::vector<Interval> found;
  const auto add = [&](Interval outage) {
    outage.end = std::min(outage.end, until);
    const bool touches = !found.empty() && found.back().end == outage.begin;
    // A lone chance between two silences lets a packet through, so they are two outages.
    if (touches && !chances_.empty()) outage.begin += std::chrono::milliseconds{1};
    if (outage.end <= outage.begin) return;
    if (touches && chances_.empty())
      found.back().end = outage.end;
    else if (found.size() < most)
      found.push_back(outage);
  };
  if (opening_) add(*opening_);
  if (outages_.empty()) return found;
  if (chances_.empty() && outages_[0].length() == length_) return {{Duration::zero(), until}};
  for (Duration pass{}; pass < until && found.size() < most; pass += length_)
    for (const Interval& outage : outages_) add({pass + outage.begin, pass + outage.end});
  return found;
}

Duration Playback::time_of_chance(std::uint64_t number) const {
  if (chances_.empty() || (!repeats_ && number >= chances_.size())) return Duration::max();
  const auto pass = static_cast<Duration::rep>(number / chances_.size());
  return pass * length_ + chances_[number % chances_.size()];
}

std::uint64_t Playback::first_chance_from(Duration t) const {
  // A pass's last chance may be at the very moment at which the next pass begins.
  const Duration::rep pass = t > Duration::zero() ? (t - Duration{1}) / length_ : 0;
  const auto within = std::ranges::lower_bound(chances_, t - pass * length_) - chances_.begin();
  return pass * chances_.size() + within;
}

}  // namespace notspot
