#include "history/properties/selection.h"

#include <string>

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

bool is_offline(const HistoryIndex& index, const Event& event) {
  const auto device = index.devices.find(event.device);
  return device != index.devices.end() && device->second.link.outage_at(event.t);
}

bool is_untimed(const Event& event) { return event.field(events::collected_field) == "true"; }

}  // namespace notspot::properties
