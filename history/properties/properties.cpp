#include "history/properties/properties.h"

#include <fmt/core.h>

#include <algorithm>
#include <deque>
#include <map>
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

using properties::is_untimed;
using properties::Match;
using properties::match;

class PropertyJudge {
 public:
  PropertyJudge(const Property& property, const HistoryIndex& index, Judgement& judgement)
      : property_{property}, index_{index}, judgement_{judgement} {}

  Finding never() {
    for (EventId id = 0; id < index_.events.size(); ++id) {
      if (is_subject(id)) fail({id}, told(id, subject()));
      if (may_hide_subject(index_.events[id]))
        doubt({id}, told(id, "a dropped line that may have been " + property_.subject.text));
    }
    measure_closest_call();
    if (had_its_state()) tally_.pass();
    return tally_.conclude("there was no " + subject(), no_such_state);
  }

  Finding eventually() {
    for (EventId id = 0; id < index_.events.size(); ++id)
      if (is_subject(id)) return {.verdict = Verdict::pass, .summary = told(id, subject())};
    if (tally_.empty() && had_its_state()) {
      Problem problem{
          .from = index_.end, .to = index_.end, .message = "the run ended with no " + subject()};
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
      if (const Match answer = match(property_.then, event); answer != Match::no)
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

 private:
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

  bool in_its_state(const Event& event) const {
    return !property_.while_offline ||
           *property_.while_offline == properties::is_offline(index_, event);
  }

  // What is to hold offline has not been tried until a device that it could be about was.
  bool had_its_state() const {
    if (property_.while_offline != true) return true;
    const FieldTest* test = property_.subject.test_of("device");
    const Selector device{test ? std::vector{*test} : std::vector<FieldTest>{}};
    return std::ranges::any_of(index_.devices, [&](const auto& entry) {
      return !entry.second.link.outages().empty() &&
             match(device, {.device = std::string{entry.first}}) == Match::yes;
    });
  }

  // Notes a doubt where it cannot be told.
  bool is_subject(EventId id) {
    const Event& event = index_.events[id];
    const Match found = match(property_.subject, event);
    if (found == Match::no) return false;
    const bool timed =
        property_.while_offline || property_.per || property_.form == Property::Form::after;
    if (timed && is_untimed(event))
      doubt({id}, fmt::format("{} was collected after the run, so its time is unknown",
                              property_.subject.text));
    else if (found == Match::yes)
      return in_its_state(event);
    else if (in_its_state(event))
      doubt({id},
            told(id, "an event with no number where " + property_.subject.text + " needs one"));
    return false;
  }

  bool may_hide_subject(const Event& event) const {
    const FieldTest* kind =
        event.kind == events::line_dropped ? property_.subject.test_of("event") : nullptr;
    if (!kind || !kind->equals || !in_its_state(event)) return false;
    const std::string_view line = event.field("line").value_or("");
    return line.find('"' + *kind->equals + '"') != std::string_view::npos ||
           line.find('\'' + *kind->equals + '\'') != std::string_view::npos;
  }

  // "Never over a limit" is near when an event of that kind came close to it.
  void measure_closest_call() {
    const std::vector<FieldTest>& tests = property_.subject.tests;
    const auto limit =
        std::ranges::find_if(tests, [](auto& test) { return test.over && !test.under; });
    if (limit == tests.end() || limit->name == "t") return;
    std::optional<double> highest;
    for (const Event& event : index_.events)
      if (match(property_.subject, event, limit->name) == Match::yes && in_its_state(event))
        highest = std::max(highest, number_field(event, limit->name));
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
      const Duration wait = index_.events[answer].t - index_.events[id].t;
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
    const Duration wait = index_.end - index_.events[id].t;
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
           index_.events[id].t - index_.events[amounts.front().first].t >= *property_.per) {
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
  checks::Tally tally_;
  Duration longest_wait_{};
  double peak_ = 0;
};

Finding judge_property(const Property& property, const HistoryIndex& index, Judgement& judgement,
                       const OutsideJudge& outside) {
  PropertyJudge own{property, index, judgement};
  switch (property.form) {
    case Property::Form::never: return own.never();
    case Property::Form::eventually: return own.eventually();
    case Property::Form::after: return own.after();
    case Property::Form::count:
    case Property::Form::sum: return own.count_or_sum();
    case Property::Form::judge: break;
  }
  if (outside) return outside(property.judge);
  return {.verdict = Verdict::inconc, .summary = "its judge was not started"};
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
