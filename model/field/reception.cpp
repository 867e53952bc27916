#include "model/field/reception.h"

#include <algorithm>
#include <cmath>
#include <limits>

#include "model/radio_budget.h"

namespace notspot {
namespace {

double range_of(const Station& station) {
  return station.range.value_or(budget_of(station.kind).range());
}

// The shares of the way between which it is within `radius` of `centre`. Empty if first >= second.
std::pair<double, double> within(const Position& centre, double radius, const Position& from,
                                 const Position& to) {
  const Position way{to.x - from.x, to.y - from.y, to.z - from.z};
  const double squared = way.x * way.x + way.y * way.y + way.z * way.z;
  if (squared == 0) return {0, distance(from, centre) <= radius ? 1 : 0};
  const double nearest =
      ((centre.x - from.x) * way.x + (centre.y - from.y) * way.y + (centre.z - from.z) * way.z) /
      squared;
  const double apart = distance(between(from, to, nearest), centre);
  const double half = std::sqrt(std::max(0.0, radius * radius - apart * apart) / squared);
  return {std::max(0.0, nearest - half), std::min(1.0, nearest + half)};
}

}  // namespace

double open_margin_db(LinkKind kind, double metres) {
  const RadioBudget& budget = budget_of(kind);
  return 10 * budget.loss_exponent *
         std::log10(budget.range() / std::max(metres, budget.reference_metres));
}

std::vector<Station> stations_for(const Site& site, const Link& link) {
  std::vector<Station> stations;
  for (const Station& station : site.stations)
    if (station.kind == link.kind) stations.push_back(station);
  if (stations.empty() && link.kind != LinkKind::plain)
    stations.push_back({.kind = link.kind, .at = link.access_point});
  return stations;
}

Reception::Reception(const Site& site, std::vector<Station> stations)
    : obstacles_{site.obstacles}, stations_{std::move(stations)} {}

double Reception::margin_db(const Position& at) const {
  double best = -std::numeric_limits<double>::infinity();
  for (const Station& station : stations_) {
    const double scale = budget_of(station.kind).range() / range_of(station);
    const double open = open_margin_db(station.kind, scale * distance(station.at, at));
    if (open > best) best = std::max(best, open - obstacles_.loss_db(station.at, at));
  }
  return best;
}

// Between two changes of the obstacles' loss, the station reaches a ball.
void Reception::add_reached(const Station& station, const Waypoint& from, const Waypoint& to,
                            std::vector<Interval>& reached) const {
  const double range = range_of(station);
  if (const auto [in, out] = within(station.at, range, from.at, to.at); in >= out) return;
  const auto time_at = [&](double share) {
    return share == 1 ? to.t : from.t + from_seconds(share * to_seconds(to.t - from.t));
  };
  const Obstacles near = obstacles_.near(station.at, from.at, to.at);
  const std::vector<double> shares = near.changes(station.at, from.at, to.at);
  for (std::size_t i = 1; i < shares.size(); ++i) {
    const double loss =
        near.loss_db(station.at, between(from.at, to.at, (shares[i - 1] + shares[i]) / 2));
    if (loss > open_margin_db(station.kind, 0)) continue;
    const double radius = range / std::pow(10, loss / (10 * budget_of(station.kind).loss_exponent));
    const auto [in, out] = within(station.at, radius, from.at, to.at);
    const Interval time{time_at(std::max(in, shares[i - 1])), time_at(std::min(out, shares[i]))};
    if (in < out && time.begin < time.end) reached.push_back(time);
  }
}

std::vector<Interval> Reception::gaps(const Track& track) const {
  std::vector<Interval> reached;
  for (std::size_t i = 1; i < track.size(); ++i)
    for (const Station& station : stations_) add_reached(station, track[i - 1], track[i], reached);
  reached.push_back({covers(track.back().at) ? track.back().t : Duration::max(), Duration::max()});
  std::ranges::sort(reached, {}, &Interval::begin);

  // What is shorter than a frame in the air comes from rounding, as at the joint of two walls.
  constexpr Duration shortest = std::chrono::microseconds{100};
  std::vector<Interval> gaps;
  Duration until{};
  for (const Interval& time : reached) {
    if (time.length() < shortest && time.begin > until && time.end != Duration::max()) continue;
    if (time.begin - until >= shortest) gaps.push_back({until, time.begin});
    until = std::max(until, time.end);
  }
  return gaps;
}

}  // namespace notspot
