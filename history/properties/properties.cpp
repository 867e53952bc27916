#include "history/properties/properties.h"

#include <fmt/core.h>

#include <algorithm>
#include <deque>
#include <map>
#include <set>
#include <unordered_map>
#include <utility>

#include "base/text/text.h"
#include "history/checks/tally.h"
#include "history/checks/wording.h"
#include "history/event_form.h"
#include "history/program_events.h"
#include "history/properties/selection.h"

namespace notspot {
namespace {

using properties::is_late;
using properties::is_untimed;
using properties::Match;
using properties::match;

class PropertyJudge {
 public:
  PropertyJudge(const Property& property, const HistoryIndex& index, Judgement& judgement,
                bool heeds_late)
      : property_{property}, index_{index}, judgement_{judgement}, heeds_late_{heeds_late} {}

  Finding judge() {
    note_wrong_devices();
    if (property_.form == Property::Form::never) return never();
    if (property_.form == Property::Form::eventually) return eventually();
    return property_.form == Property::Form::after ? after() : count_or_sum();
  }

 private:
  Finding never() {
    for (EventId id = 0; id < index_.events.size(); ++id) {
      if (is_subject(id)) fail({id}, told(id, subject()));
      if (may_hide_subject(id))
        doubt({id}, told(id, "a dropped line that may have been " + property_.subject.text));
    }
    measure_closest_call();
    if (had_its_state()) tally_.pass();
    return tally_.conclude("there was no " + subject(), no_such_state);
  }

  Finding eventually() {
    std::map<std::string_view, EventId> firsts;
    for (EventId id = 0; id < index_.events.size(); ++id)
      if (is_subject(id)) firsts.try_emplace(index_.events[id].device, id);
    const std::vector<std::string> others = members_without(firsts);
    const std::string lack = subject() + (others.empty() ? "" : " on " + abridged(others, 3));
    if (!firsts.empty() && (others.empty() || !property_.of_each_member)) {
      if (!others.empty())
        note("members-unjudged", property_.name + " held, but there was no " + lack,
             "name the fleet as its 'device', to ask it of each member");
      EventId first = index_.events.size();
      for (const auto& [device, id] : firsts) first = std::min(first, id);
      return {.verdict = Verdict::pass, .summary = told(first, subject())};
    }
    if (tally_.empty() && had_its_state()) {
      Problem problem{
          .from = index_.end, .to = index_.end, .message = "the run ended with no " + lack};
      // The last of its kind shows what was wrong with it.
      for (EventId id = 0; id < index_.events.size(); ++id)
        if (property_.subject.names_kind(index_.events[id].kind)) problem.evidence = {id};
      if (!index_.events.empty()) problem.evidence.push_back(index_.events.size() - 1);
      tally_.fail(std::move(problem));
    }
    return tally_.conclude({}, no_such_state);
  }

  Finding after() {
    std::unordered_map<std::string, std::vector<EventId>> waiting;
    for (EventId id = 0; id < index_.events.size(); ++id) {
      const Event& event = index_.events[id];
      if (const Match answer = match(property_.then, event);
          answer != Match::no && is_heeded(event))
        if (const auto key = pairing_key(event))
          settle(waiting[*key], id, answer == Match::yes && !is_untimed(event));
      if (!is_subject(id)) continue;
      if (const auto key = pairing_key(event))
        waiting[*key].push_back(id);
      else
        doubt({id}, told(id, subject()) + " without " + printable(joined(property_.same, " or ")));
    }
    std::vector<EventId> unanswered;
    for (const auto& [key, ids] : waiting)
      unanswered.insert(unanswered.end(), ids.begin(), ids.end());
    std::ranges::sort(unanswered);
    for (const EventId id : unanswered) judge_unanswered(id);
    return tally_.conclude(
        fmt::format("{} followed {} {}, after at most {}", property_.then.text, subject(),
                    counted(tally_.passed(), "time"), format_duration(longest_wait_)),
        "there was no " + subject());
  }

  Finding count_or_sum() {
    std::map<std::string_view, Window> windows;
    for (EventId id = 0; id < index_.events.size(); ++id) {
      if (!is_subject(id)) continue;
      const Event& event = index_.events[id];
      const auto amount = is_sum() ? number_field(event, property_.summed) : 1.0;
      if (amount && *amount >= 0)
        slide(windows[event.device], id, *amount);
      else
        doubt({id}, told(id, subject()) + " whose " + printable(property_.summed) +
                        " is no number from 0");
    }
    for (auto& [device, window] : windows) end_excess(window);
    note_nearness(peak_, property_.at_most);
    if (windows.empty() && is_sum()) note_no_events();
    if (!windows.empty() && property_.per > index_.end - index_.begin)
      note("window-unfilled",
           fmt::format("{} saw less than its window of {}", property_.name,
                       format_duration(*property_.per)),
           "shorten its 'per' and its 'at-most' alike, or lengthen the run");
    if (had_its_state()) tally_.pass();
    return tally_.conclude(windows.empty() ? "there was no " + subject() : reached(peak_),
                           no_such_state);
  }

  static constexpr const char* no_such_state = "no device was offline";

  // One device's events of the last `per`.
  struct Window {
    std::deque<std::pair<EventId, double>> amounts;
    long double sum = 0;
    // The first and last events of the worst window since the sum went over the limit.
    std::vector<EventId> excess;
    double worst = 0;
  };

  bool is_sum() const { return property_.form == Property::Form::sum; }

  std::string subject() const {
    if (!property_.while_offline) return property_.subject.text;
    return property_.subject.text + (*property_.while_offline ? " while offline" : " while online");
  }

  std::string told(EventId id, const std::string& what) const {
    const Event& event = index_.events[id];
    return fmt::format("at {}, {} logged {}", format_clock(event.t),
                       event.device.empty() ? "the run" : event.device, what);
  }

  Problem problem_of(std::vector<EventId> ids, std::string message) const {
    const Event& first = index_.events[ids.front()];
    const Duration to = index_.events[ids.back()].t;
    return {first.device, first.t, to, std::move(message), std::move(ids)};
  }
  void fail(std::vector<EventId> ids, std::string message) {
    tally_.fail(problem_of(std::move(ids), std::move(message)));
  }
  void doubt(std::vector<EventId> ids, std::string message) {
    tally_.undecided(problem_of(std::move(ids), std::move(message)));
  }

  void note(const char* name, std::string message, std::string remedy) {
    judgement_.caveats.push_back(
        {Caveat::Kind::unjudged, name, 1, std::move(message), std::move(remedy)});
  }
  void note_no_events() {
    note("nothing-measured", property_.name + " held only because no event had a number for it",
         "check the names in its selector, and that the scenario makes such events");
  }
  void note_nearness(double worst, double limit) {
    if (limit > 0) judgement_.measurements[nearness_measurement(property_)] = worst / limit;
  }

  // Of the fleets in which some member had the event.
  std::vector<std::string> members_without(const std::map<std::string_view, EventId>& had) const {
    std::vector<std::string> without;
    const auto has_had = [&](const std::string& member) { return had.contains(member); };
    for (const std::vector<std::string>& fleet : property_.fleets)
      if (std::ranges::any_of(fleet, has_had))
        for (const std::string& member : fleet)
          if (!has_had(member) && properties::admits_device(property_.subject, member))
            without.push_back(member);
    return without;
  }

  // `while` goes by the device that logs an event, which for `stored` is not the one that was cut.
  void note_wrong_devices() {
    if (property_.while_offline != true) return;
    std::set<std::string_view> authors;
    for (const Event& event : index_.events)
      if (property_.subject.names_kind(event.kind)) authors.insert(event.device);
    const auto was_cut = [&](std::string_view name) {
      const auto device = index_.devices.find(name);
      return device != index_.devices.end() && !device->second.link.outages().empty();
    };
    if (!authors.empty() && std::ranges::none_of(authors, was_cut) && had_its_state())
      note("nothing-measured",
           property_.name + " has events only from devices that were never offline",
           "'while' goes by the device that logs the event");
  }

  bool is_heeded(const Event& event) const { return heeds_late_ || !is_late(event); }

  bool in_its_state(EventId id) const {
    return !property_.while_offline || *property_.while_offline == clock_.is_offline(id);
  }

  // What is to hold offline has not been tried until a device that it could be about was.
  bool had_its_state() const {
    if (property_.while_offline != true) return true;
    return std::ranges::any_of(index_.devices, [&](const auto& entry) {
      return !entry.second.link.outages().empty() &&
             properties::admits_device(property_.subject, entry.first);
    });
  }

  // Notes a doubt where it cannot be told.
  bool is_subject(EventId id) {
    const Event& event = index_.events[id];
    const Match found = match(property_.subject, event, is_untimed(event) ? "t" : "");
    if (found == Match::no || !is_heeded(event)) return false;
    // It may have been written at any time, so it counts in either state.
    if (found == Match::yes && is_late(event)) return true;
    const bool timed = property_.while_offline || property_.per ||
                       property_.form == Property::Form::after || property_.subject.test_of("t");
    if (timed && is_untimed(event))
      doubt({id}, fmt::format("{} was collected after the run, so its time is unknown",
                              property_.subject.text));
    else if (found == Match::yes)
      return in_its_state(id);
    else if (in_its_state(id))
      doubt({id},
            told(id, "an event with no number where " + property_.subject.text + " needs one"));
    return false;
  }

  bool may_hide_subject(EventId id) const {
    const Event& event = index_.events[id];
    return event.kind == events::line_dropped && in_its_state(id) &&
           properties::may_be_in_line(property_.subject, event.field("line").value_or(""));
  }

  // "Never over a limit" is near when an event of that kind came close to it.
  void measure_closest_call() {
    const std::vector<FieldTest>& tests = property_.subject.tests;
    const auto limit =
        std::ranges::find_if(tests, [](auto& test) { return test.over && !test.under; });
    if (limit == tests.end() || limit->name == "t") return;
    std::optional<double> highest;
    for (EventId id = 0; id < index_.events.size(); ++id)
      if (match(property_.subject, index_.events[id], limit->name) == Match::yes &&
          in_its_state(id))
        highest = std::max(highest, number_field(index_.events[id], limit->name));
    if (highest)
      note_nearness(*highest, *limit->over);
    else if (had_its_state())
      note_no_events();
  }

  // The same for two events of which one may answer the other.
  std::optional<std::string> pairing_key(const Event& event) const {
    std::string key;
    const auto add = [&](std::string_view part) { key += fmt::format("{}:{}", part.size(), part); };
    if (!property_.then.test_of("device")) add(event.device);
    for (const std::string& field : property_.same) {
      if (field != "device" && !event.field(field)) return std::nullopt;
      add(field == "device" ? event.device : identifier(event, field));
    }
    return key;
  }

  void waited(Duration wait) {
    longest_wait_ = std::max(longest_wait_, wait);
    note_nearness(to_seconds(longest_wait_), to_seconds(property_.within.value_or(Duration{})));
  }

  void settle(std::vector<EventId>& waiting, EventId answer, bool is_sure) {
    for (const EventId id : std::exchange(waiting, {})) {
      const Duration wait = clock_.time_of(answer) - clock_.time_of(id);
      if (is_sure) waited(wait);
      if (!is_sure)
        doubt({id, answer},
              told(id, subject()) + ", and what may have answered it has no sure time or number");
      else if (wait <= property_.within.value_or(wait))
        tally_.pass();
      else
        fail({id, answer}, fmt::format("{}, and {} followed only after {}; the limit is {}",
                                       told(id, subject()), property_.then.text,
                                       format_duration(wait), format_duration(*property_.within)));
    }
  }

  void judge_unanswered(EventId id) {
    const Duration wait = index_.end - clock_.time_of(id);
    if (!property_.within || wait < *property_.within)
      return doubt(
          {id},
          fmt::format("{}, and the run ended {} later with {} still to come; lengthen 'recover'",
                      told(id, subject()), format_duration(wait), property_.then.text));
    waited(wait);
    Problem problem =
        problem_of({id}, fmt::format("{}, and no {} followed within {}", told(id, subject()),
                                     property_.then.text, format_duration(*property_.within)));
    problem.to += *property_.within;
    tally_.fail(std::move(problem));
  }

  std::string reached(double total) const {
    return fmt::format(
        "the {} {} reached {:.15g} in {}; the limit is {:.15g}",
        is_sum() ? "sum of " + printable(property_.summed) + " in" : "count of", subject(), total,
        property_.per ? format_duration(*property_.per) : "the run", property_.at_most);
  }

  void slide(Window& window, EventId id, double amount) {
    // Decimal fractions that add up to the limit may come out a hair above it.
    const auto is_over = [&] { return window.sum > property_.at_most * (1 + 1e-14L); };
    auto& amounts = window.amounts;
    while (property_.per && !amounts.empty() &&
           clock_.time_of(id) - clock_.time_of(amounts.front().first) >= *property_.per) {
      window.sum = amounts.size() == 1 ? 0 : window.sum - amounts.front().second;
      amounts.pop_front();
    }
    amounts.emplace_back(id, amount);
    window.sum += amount;
    const auto total = static_cast<double>(window.sum);
    peak_ = std::max(peak_, total);
    if (!is_over()) return end_excess(window);
    if (total <= window.worst) return;
    window.worst = total;
    window.excess = {amounts.front().first, id};
  }

  void end_excess(Window& window) {
    if (window.excess.empty()) return;
    Problem problem = problem_of(std::exchange(window.excess, {}), {});
    problem.message = fmt::format(
        "on {}, {}, {}", problem.device.empty() ? "no device" : problem.device,
        checks::during(problem.from, problem.to), reached(std::exchange(window.worst, 0)));
    tally_.fail(std::move(problem));
  }

  const Property& property_;
  const HistoryIndex& index_;
  Judgement& judgement_;
  bool heeds_late_;
  properties::Clock clock_{index_};
  checks::Tally tally_;
  Duration longest_wait_{};
  double peak_ = 0;
};

Finding judge_property(const Property& property, const HistoryIndex& index, Judgement& judgement,
                       const OutsideJudge& outside) {
  if (property.form == Property::Form::judge)
    return outside ? outside(property.judge)
                   : Finding{.verdict = Verdict::inconc, .summary = "its judge was not started"};
  for (const Selector* selector : {&property.subject, &property.then})
    if (const auto why = properties::why_unlogged(*selector, index);
        why && selector->test_of("event")->equals)
      return {.verdict = Verdict::none, .summary = *why};

  Finding finding = PropertyJudge{property, index, judgement, false}.judge();
  if (std::ranges::any_of(index.events, is_late)) {
    Judgement unused;
    const Verdict other = PropertyJudge{property, index, unused, true}.judge().verdict;
    if (std::set{finding.verdict, other} == std::set{Verdict::pass, Verdict::fail})
      return {.verdict = Verdict::inconc,
              .summary =
                  "it depends on lines that came only as the programs were shut down; have "
                  "them flush each line"};
  }
  // A pattern may be meant for a program's own kinds too, so only its pass is in doubt.
  if (finding.verdict == Verdict::pass)
    for (const auto why_unseen : {properties::why_unlogged, properties::why_absent})
      if (const auto why = why_unseen(property.subject, index))
        return {.verdict = Verdict::none, .summary = *why};
  return finding;
}

}  // namespace

void judge_properties(Judgement& judgement, const HistoryIndex& index, const Expectations& expect,
                      const OutsideJudge& outside) {
  for (const Property* property : properties_of(expect)) {
    Finding& finding =
        judgement.findings.emplace_back(judge_property(*property, index, judgement, outside));
    finding.check = check_called(property->name);
    judgement.verdict = std::max(judgement.verdict, finding.verdict);
  }
}

bool properties_read(const std::vector<const Property*>& properties, const Event& event) {
  return std::ranges::any_of(properties, [&](const Property* property) {
    const auto reads = [&](const Selector& selector) {
      return selector.test_of("event") ? selector.names_kind(event.kind) : !selector.tests.empty();
    };
    return property->form == Property::Form::judge || reads(property->subject) ||
           reads(property->then);
  });
}

}  // namespace notspot
