#include "history/stop_log.h"

#include <algorithm>

namespace notspot {
namespace {

std::size_t stops_begun_by(const std::vector<Stop>& stops, Duration t) {
  return std::ranges::upper_bound(stops, t, {}, &Stop::begin) - stops.begin();
}

const Stop* latest_stop(const std::vector<Stop>& stops, Duration t) {
  const std::size_t begun = stops_begun_by(stops, t);
  return begun == 0 ? nullptr : &stops[begun - 1];
}

}  // namespace

StopLog::StopLog(std::vector<Stop> own, std::shared_ptr<const std::vector<Stop>> common)
    : own_{std::move(own)}, common_{std::move(common)} {
  // The stops of two programs may overlap.
  for (std::size_t i = 1; i < own_.size(); ++i)
    own_[i].end = std::max(own_[i].end, own_[i - 1].end);
}

std::size_t StopLog::begun_by(Duration t) const {
  return stops_begun_by(own_, t) + (common_ ? stops_begun_by(*common_, t) : 0);
}

const Stop* StopLog::latest(Duration t) const {
  const Stop* own = latest_stop(own_, t);
  const Stop* common = common_ ? latest_stop(*common_, t) : nullptr;
  return !own || (common && common->end > own->end) ? common : own;
}

const Stop* StopLog::latest_between(Duration from, Duration to) const {
  const Stop* stop = latest(to);
  return stop && stop->end >= from ? stop : nullptr;
}

}  // namespace notspot
