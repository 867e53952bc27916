#include "model/field/reception.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <limits>
#include <numbers>

#include "model/radio_budget.h"

namespace notspot {
namespace {

// In standard deviations: no shadow is looked for beyond this.
constexpr double deepest_shadow = 5;
constexpr double looks_in_a_correlation_distance = 50;
constexpr double most_correlation_distances = 100'000;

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

Reception::Reception(const Site& site, std::vector<Station> stations, Seed seed)
    : obstacles_{site.obstacles},
      stations_{std::move(stations)},
      shadowing_{site.radio.shadowing},
      fade_db_{site.radio.fading > 0 ? median_fade_db(site.radio.fading) : 0} {
  if (!shadowing_) return;
  for (const Station& station : stations_)
    shadows_.emplace_back(*shadowing_,
                          derive_seed(seed, fmt::format("shadows of {} at {} {}", station.name,
                                                        station.at.x, station.at.y)));
}

double Reception::open_margin_of(std::size_t station, const Position& at) const {
  const Station& own = stations_[station];
  return open_margin_db(own.kind,
                        budget_of(own.kind).range() / range_of(own) * distance(own.at, at));
}

double Reception::shadow_db(std::size_t station, const Position& at) const {
  return shadowing_ ? shadows_[station].loss_db(at) : 0;
}

double Reception::margin_db(const Position& at) const {
  double best = -std::numeric_limits<double>::infinity();
  for (std::size_t i = 0; i < stations_.size(); ++i)
    if (const double open = open_margin_of(i, at) - shadow_db(i, at); open > best)
      best = std::max(best, open - obstacles_.loss_db(stations_[i].at, at));
  return best;
}

std::vector<double> Reception::margins_db(const Position& at) const {
  std::vector<double> margins;
  margins.reserve(stations_.size());
  for (std::size_t i = 0; i < stations_.size(); ++i)
    margins.push_back(open_margin_of(i, at) - shadow_db(i, at) -
                      obstacles_.loss_db(stations_[i].at, at));
  return margins;
}

Blockage Reception::blockage_at(const Position& at, const Site& site) const {
  Blockage blockage;
  double best_db = fade_db_;
  for (std::size_t i = 0; i < stations_.size(); ++i) {
    const double open = open_margin_of(i, at);
    if (open - obstacles_.loss_db(stations_[i].at, at) >= fade_db_) return {Blockage::Kind::shadow};
    if (open < best_db) continue;
    best_db = open;
    const auto loss_of = [&](const Obstacle& one) {
      return Obstacles{{one}}.loss_db(stations_[i].at, at);
    };
    blockage = {Blockage::Kind::obstacle, &*std::ranges::max_element(site.obstacles, {}, loss_of)};
  }
  return blockage;
}

// Each station has shadows of its own.
double Reception::chance_of_outage(const Position& at) const {
  if (!shadowing_) return covers(at) ? 0 : 1;
  double chance = 1;
  for (std::size_t i = 0; i < stations_.size(); ++i) {
    const double spare_db =
        open_margin_of(i, at) - obstacles_.loss_db(stations_[i].at, at) - fade_db_;
    chance *= std::erfc(spare_db / shadowing_->deviation_db / std::numbers::sqrt2) / 2;
  }
  return chance;
}

// Looks at short intervals, and closes in on each change that it finds.
void Reception::keep_unshadowed(std::size_t station, const Waypoint& from, const Waypoint& to,
                                Interval time, std::vector<Interval>& reached) const {
  const auto place_at = [&](Duration t) {
    return between(from.at, to.at, to_seconds(t - from.t) / to_seconds(to.t - from.t));
  };
  const auto reaches = [&](Duration t) {
    const Position at = place_at(t);
    const double spare_db =
        open_margin_of(station, at) - obstacles_.loss_db(stations_[station].at, at) - fade_db_;
    return spare_db > deepest_shadow * shadowing_.value_or(Shadowing{}).deviation_db ||
           spare_db >= shadow_db(station, at);
  };
  const double metres = distance(place_at(time.begin), place_at(time.end));
  const auto looks = static_cast<std::int64_t>(
      1 + metres / shadowing_.value_or(Shadowing{}).distance * looks_in_a_correlation_distance);
  Duration seen = time.begin;
  bool in_reach = reaches(seen);
  if (in_reach) reached.push_back(time);
  for (std::int64_t look = 1; look <= looks; ++look) {
    const Duration next =
        time.begin + from_seconds(to_seconds(time.length()) * static_cast<double>(look) /
                                  static_cast<double>(looks));
    if (reaches(next) != in_reach) {
      Duration changed = next;
      while (changed - seen > Duration{1}) {
        const Duration middle = seen + (changed - seen) / 2;
        (reaches(middle) == in_reach ? seen : changed) = middle;
      }
      if (in_reach)
        reached.back().end = changed;
      else
        reached.push_back({changed, time.end});
      in_reach = !in_reach;
    }
    seen = next;
  }
}

// Between two changes of the obstacles' loss, the station reaches a ball.
void Reception::add_reached(const Station& station, const Waypoint& from, const Waypoint& to,
                            double needed_db, std::vector<Interval>& reached) const {
  const auto radius_after = [&](double loss_db) {
    return range_of(station) / std::pow(10, loss_db / (10 * budget_of(station.kind).loss_exponent));
  };
  if (const auto [in, out] = within(station.at, radius_after(needed_db), from.at, to.at); in >= out)
    return;
  const auto time_at = [&](double share) {
    return share == 1 ? to.t : from.t + from_seconds(share * to_seconds(to.t - from.t));
  };
  const Obstacles near = obstacles_.near(station.at, from.at, to.at);
  const std::vector<double> shares = near.changes(station.at, from.at, to.at);
  for (std::size_t i = 1; i < shares.size(); ++i) {
    const double loss =
        needed_db +
        near.loss_db(station.at, between(from.at, to.at, (shares[i - 1] + shares[i]) / 2));
    if (loss > open_margin_db(station.kind, 0)) continue;
    const auto [in, out] = within(station.at, radius_after(loss), from.at, to.at);
    const Interval time{time_at(std::max(in, shares[i - 1])), time_at(std::min(out, shares[i]))};
    if (in < out && time.begin < time.end) reached.push_back(time);
  }
}

std::vector<Interval> Reception::gaps(const Track& track) const {
  std::vector<Interval> reached;
  if (shadowing_ && length_of(track) > most_correlation_distances * shadowing_->distance)
    throw InputError{
        {},
        fmt::format("a device goes over the limit of {} times the distance of 'shadowing'",
                    most_correlation_distances),
        "raise that distance, or shorten the way"};
  // With shadows, this finds where the most favourable one would still give a link.
  const double needed_db = fade_db_ - (shadowing_ ? deepest_shadow * shadowing_->deviation_db : 0);
  for (std::size_t i = 1; i < track.size(); ++i) {
    for (std::size_t station = 0; station < stations_.size(); ++station) {
      std::vector<Interval> possible;
      add_reached(stations_[station], track[i - 1], track[i], needed_db,
                  shadowing_ ? possible : reached);
      for (const Interval& time : possible)
        keep_unshadowed(station, track[i - 1], track[i], time, reached);
    }
  }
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
