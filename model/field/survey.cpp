#include "model/field/survey.h"

#include <algorithm>
#include <map>
#include <queue>
#include <set>
#include <tuple>

#include "model/field/itinerary.h"
#include "model/field/reception.h"
#include "model/field/route.h"

namespace notspot {
namespace {

constexpr std::size_t most_survey_visits = 20'000'000;

struct PlaceOrder {
  bool operator()(const Position& a, const Position& b) const {
    return std::tie(a.x, a.y, a.z) < std::tie(b.x, b.y, b.z);
  }
};
using Places = std::set<Position, PlaceOrder>;

double share_out_of_reach(const Reception& reception, const Track& track, bool shadowed) {
  const Duration length = track.back().t;
  if (length == Duration::zero()) return reception.chance_of_outage(track.back().at);
  if (shadowed) {
    constexpr int moments = 2000;
    double sum = 0;
    for (int i = 0; i < moments; ++i)
      sum += reception.chance_of_outage(position_at(track, length * (2 * i + 1) / (2 * moments)));
    return sum / moments;
  }
  Duration down{};
  for (const Interval& gap : reception.gaps(track)) down += std::min(gap.end, length) - gap.begin;
  return to_seconds(down) / to_seconds(length);
}

class Surveyor {
 public:
  explicit Surveyor(const Scenario& scenario)
      : scenario_{scenario},
        steps_{scenario.process.steps},
        next_(steps_.size()),
        earliest_(steps_.size()),
        seen_in_(steps_.size()) {
    for (const Transition& transition : scenario.process.transitions)
      next_[transition.from].push_back(transition.to);
    find_earliest_times();
  }

  std::vector<SurveyedStep> run() {
    std::map<DeviceId, std::vector<StepId>> steps_of;
    for (StepId step = 0; step < steps_.size(); ++step)
      if (earliest_[step] && has_radio(scenario_.devices[steps_[step].device]))
        steps_of[steps_[step].device].push_back(step);
    std::vector<SurveyedStep> surveyed;
    for (const auto& [id, own_steps] : steps_of) {
      const Device& device = scenario_.devices[id];
      const Reception reception{scenario_.site, stations_for(scenario_.site, *device.link)};
      std::map<StepId, Places> places;
      if (!device.route) places = places_before(id, own_steps);
      for (const StepId step : own_steps) {
        std::vector<double> shares;
        for (const Track& track : passes_through(step, places[step]))
          shares.push_back(
              share_out_of_reach(reception, track, scenario_.site.radio.shadowing.has_value()));
        surveyed.push_back(summary(step, shares));
      }
    }
    std::ranges::sort(surveyed, {}, &SurveyedStep::step);
    return surveyed;
  }

 private:
  static SurveyedStep summary(StepId step, const std::vector<double>& shares) {
    double sum = 0;
    for (const double share : shares) sum += share;
    return {step, sum / static_cast<double>(shares.size()), std::ranges::min(shares),
            std::ranges::max(shares), shares.size()};
  }

  void find_earliest_times() {
    using Arrival = std::pair<Duration, StepId>;
    std::priority_queue<Arrival, std::vector<Arrival>, std::greater<>> arrivals;
    for (arrivals.emplace(Duration::zero(), scenario_.process.start); !arrivals.empty();) {
      const auto [t, step] = arrivals.top();
      arrivals.pop();
      if (earliest_[step]) continue;
      earliest_[step] = t;
      for (const StepId next : next_[step])
        arrivals.emplace(std::min(t + steps_[step].duration, longest_trial), next);
    }
  }

  bool moves(StepId step, DeviceId device) const {
    return steps_[step].device == device && steps_[step].at;
  }

  // The device's steps that can begin, from those in `open` on, before it has moved again.
  std::vector<StepId> steps_before_moving(DeviceId device, std::vector<StepId> open) {
    std::vector<StepId> found;
    for (++searches_; !open.empty();) {
      const StepId step = open.back();
      open.pop_back();
      if (++visits_ > most_survey_visits) {
        throw InputError{{scenario_.source.file},
                         "the process has too many ways from place to place for a survey",
                         "give more of its steps an 'at'"};
      }
      if (std::exchange(seen_in_[step], searches_) == searches_) continue;
      if (steps_[step].device == device) found.push_back(step);
      if (!moves(step, device)) open.insert(open.end(), next_[step].begin(), next_[step].end());
    }
    return found;
  }

  // Where a device that has not moved yet is in this step: at its first place on the path.
  Places starts_for(DeviceId id, StepId step) {
    const Device& device = scenario_.devices[id];
    if (device.at) return {*device.at};
    Places starts;
    for (const StepId later : steps_before_moving(id, {step}))
      if (moves(later, id)) starts.insert(*first_place_of(steps_[later]));
    if (starts.empty()) starts.insert(device.link->access_point);
    return starts;
  }

  std::map<StepId, Places> places_before(DeviceId device, const std::vector<StepId>& own_steps) {
    std::map<StepId, Places> places;
    for (const StepId step : steps_before_moving(device, {scenario_.process.start}))
      places[step] = starts_for(device, step);
    for (const StepId from : own_steps) {
      if (!moves(from, device)) continue;
      for (const StepId step : steps_before_moving(device, next_[from]))
        places[step].insert(*steps_[from].at);
    }
    return places;
  }

  std::vector<Track> passes_through(StepId id, const Places& places) const {
    const Step& step = steps_[id];
    if (step.route) return {step_track(step, {}, step.duration)};
    std::vector<Track> tracks;
    for (const Position& from : places) tracks.push_back(step_track(step, from, step.duration));
    if (!scenario_.devices[step.device].route) return tracks;
    for (const DeviceId member : members_of(scenario_.devices, step.device)) {
      tracks.push_back(excerpt(scenario_.devices[member].route->track,
                               {*earliest_[id], *earliest_[id] + step.duration}));
    }
    return tracks;
  }

  const Scenario& scenario_;
  const std::vector<Step>& steps_;
  std::vector<std::vector<StepId>> next_;
  std::vector<std::optional<Duration>> earliest_;  // None where the start does not lead.
  std::vector<std::size_t> seen_in_;               // The latest search that came by.
  std::size_t searches_ = 0;
  std::size_t visits_ = 0;
};

}  // namespace

std::vector<SurveyedStep> survey(const Scenario& scenario) { return Surveyor{scenario}.run(); }

}  // namespace notspot
