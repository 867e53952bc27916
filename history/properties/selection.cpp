#include "history/properties/selection.h"

#include <algorithm>
#include <boost/algorithm/string/split.hpp>
#include <cmath>
#include <string>

#include "base/text/text.h"
#include "history/event_form.h"
#include "history/json_text.h"
#include "history/program_events.h"

namespace notspot::properties {

Match match(const Selector& selector, const Event& event, std::string_view spared) {
  Match result = Match::yes;
  std::string seconds;
  for (const FieldTest& test : selector.tests) {
    if (test.name == spared) continue;
    const bool is_name = test.name == "event" || test.name == "device";
    std::optional<std::string_view> value = event.field(test.name);
    if (is_name) value = test.name == "event" ? event.kind : event.device;
    if (test.name == "t") value = seconds = format_seconds(event.t);
    if (!value || (test.matches && !test.matches(*value))) return Match::no;
    if (test.equals && *value != *test.equals &&
        (is_name || test.as_text || !same_value(*value, *test.equals)))
      return Match::no;
    if (!test.over && !test.under) continue;
    const std::optional<double> number = parse_number(*value);
    if (!number)
      result = Match::unreadable;
    else if ((test.over && *number <= *test.over) || (test.under && *number >= *test.under))
      return Match::no;
  }
  return result;
}

bool may_be_in_line(const Selector& selector, std::string_view line) {
  std::vector<std::string> quoted;
  boost::split(quoted, line, [](char c) { return c == '"' || c == '\''; });
  if (selector.test_of("event"))
    return std::ranges::any_of(quoted, [&](const auto& word) { return selector.names_kind(word); });
  return std::ranges::all_of(selector.tests, [&](const FieldTest& test) {
    return test.name == "device" || test.name == "t" || std::ranges::count(quoted, test.name) > 0;
  });
}

bool admits_device(const Selector& selector, std::string_view device) {
  const FieldTest* test = selector.test_of("device");
  return !test || match({{*test}}, {.device = std::string{device}}) == Match::yes;
}

std::optional<std::string> why_unlogged(const Selector& selector, const HistoryIndex& index) {
  const auto names = [&](std::string_view kind) { return selector.names_kind(kind); };
  if (std::ranges::none_of(events::optional_kinds, names)) return std::nullopt;
  for (const Event& event : index.events)
    if (names(event.kind == events::logged ? event.field("kind").value_or("") : event.kind) &&
        admits_device(selector, event.device))
      return std::nullopt;
  return "the run kept no log of " + selector.text;
}

std::optional<std::string> why_absent(const Selector& selector, const HistoryIndex& index) {
  const FieldTest* kind = selector.test_of("event");
  const bool of_checks = kind && is_checked_kind(kind->equals.value_or(""));
  for (const FieldTest& test : selector.tests) {
    const bool names_other = test.name == "source" || test.name == "about" || test.name == "to";
    if (!test.equals || !(test.name == "device" || (of_checks && names_other))) continue;
    if (!index.devices.contains(*test.equals) &&
        std::ranges::count(index.events, *test.equals, &Event::device) == 0)
      return "the history has no device '" + printable(*test.equals) + "'";
  }
  return std::nullopt;
}

Clock::Clock(const HistoryIndex& index) : index_{index} {
  for (const Event& event : index.events) {
    const std::optional<double> seconds = number_field(event, events::start_up_field);
    if (!seconds || event.t != Duration::zero() || std::abs(*seconds) > 1e9) break;
    start_up_.push_back(from_seconds(*seconds));
  }
}

Duration Clock::time_of(EventId id) const {
  return id < start_up_.size() ? start_up_[id] - start_up_.back() : index_.events[id].t;
}

bool Clock::is_offline(EventId id) const {
  const Event& event = index_.events[id];
  const auto device = index_.devices.find(event.device);
  if (device == index_.devices.end()) return false;
  const Outage* outage = device->second.link.outage_at(event.t);
  return outage && (id + 1 >= start_up_.size() || outage->entry == "power-on");
}

bool is_late(const Event& event) { return event.field(events::shutdown_field) == "true"; }

bool is_untimed(const Event& event) { return event.field(events::collected_field) == "true"; }

}  // namespace notspot::properties
