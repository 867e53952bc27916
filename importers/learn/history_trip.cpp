#include <re2/re2.h>

#include <algorithm>

#include <set>

#include "importers/labels.h"
#include "importers/learn/trips.h"

namespace notspot {
namespace {

std::optional<Position> position_in(const Event& step) {
  static const RE2 list{R"(\[([^,]+),([^,]+)(?:,([^,]+))?\])"};
  constexpr double farthest = 1e8;
  std::string x, y, z;
  if (!RE2::FullMatch(std::string{step.field("at").value_or("")}, list, &x, &y, &z) ||
      !parse_number(x) || !parse_number(y))
    return std::nullopt;
  const Position at{*parse_number(x), *parse_number(y), parse_number(z).value_or(0)};
  return distance(at, {}) < farthest ? std::optional{at} : std::nullopt;
}

}  // namespace

std::optional<Trip> trip_of(const History& history) {
  Trip trip{.finished = false};
  std::set<std::string> down;
  // Of the visit under way. A run may wait between steps, and that is part of neither.
  bool visiting = false;
  Duration began{}, now{};
  std::optional<Duration> until;
  for (const Event& event : history) {
    if (visiting) {
      SeenVisit& visit = trip.visits.back();
      const Duration reached = std::min(event.t, until.value_or(event.t));
      // A step that names no device is offline when any is.
      const bool offline =
          visit.device.empty() ? !down.empty() : down.contains(visit.device) || down.contains("");
      visit.watched += reached - now;
      if (offline) visit.offline += reached - now;
      visiting = reached != until && event.kind != events::step && event.kind != events::wait &&
                 event.kind != events::end;
      if (!visiting) visit.duration = reached - began;
    }
    now = event.t;
    if (event.kind == events::link_down) down.insert(one_line(event.device));
    if (event.kind == events::link_up) down.erase(one_line(event.device));
    if (event.kind == events::end) trip.finished = true;
    const std::string name =
        event.kind == events::step ? one_line(event.field("name").value_or("")) : "";
    if (name.empty()) continue;
    trip.visits.push_back(
        {.step = name, .device = one_line(event.device), .at = position_in(event)});
    const double seconds = parse_number(event.field("duration").value_or("")).value_or(-1);
    until =
        seconds >= 0 && seconds < 1e9 ? std::optional{now + from_seconds(seconds)} : std::nullopt;
    began = now;
    visiting = true;
  }
  return trip.visits.empty() ? std::nullopt : std::optional{std::move(trip)};
}

}  // namespace notspot
