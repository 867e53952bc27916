#include "emulator/programs/journal.h"

#include <fmt/core.h>

#include <algorithm>

#include "base/text/text.h"
#include "emulator/harness_events.h"
#include "emulator/programs/environment.h"
#include "emulator/programs/output/event_mapper.h"
#include "history/event_form.h"
#include "history/program_events.h"
#include "history/properties/properties.h"
#include "model/property.h"

namespace notspot {
namespace {

std::optional<std::size_t> hash_of_json(std::string_view line) {
  const std::size_t brace = line.find('{');
  if (brace == std::string_view::npos) return std::nullopt;
  return std::hash<std::string_view>{}(trimmed(line.substr(brace)));
}

}  // namespace

Journal::Journal(const Scenario& scenario, std::function<Duration()> now, EventSink sink)
    : scenario_{scenario},
      devices_{scenario.devices},
      now_{std::move(now)},
      sink_{std::move(sink)} {
  for (const auto& [name, value] : passed_variables(scenario)) secrets_.add(name, value);
  const auto linked = [](const Device& device) { return device.link.has_value(); };
  if (std::ranges::count_if(scenario.devices, linked) == 1)
    only_linked_ = std::ranges::find_if(scenario.devices, linked)->name;
}

void Journal::note(const std::string& device, std::string_view kind, std::vector<Field> fields) {
  sink_({now(), device, std::string{kind}, std::move(fields)});
}

bool Journal::is_asked_for(std::string_view kind) const {
  return scenario_.logged_events.contains(kind) || is_selected_kind(scenario_.expect, kind);
}

bool Journal::may_be_judged(std::string_view kind) const {
  if (is_checked_kind(kind) || is_harness_event(kind)) return false;
  const std::vector<const Property*> properties = properties_of(scenario_.expect);
  return kind.empty() ? !properties.empty()
                      : properties_read(properties, {.kind = std::string{kind}});
}

void Journal::complete(const Author& author, Event& event) const {
  const bool paced = author.program.produces_every &&
                     (event.kind == events::produced || event.kind == events::sampling_starts ||
                      event.kind == events::sampling_stops);
  std::erase_if(event.fields, [&](const Field& field) {
    return is_harness_field(field.name) || (paced && field.name == "program");
  });
  for (Field& field : event.fields) {
    field.name = secrets_.mask(field.name);
    // Masking a device's name would tear its events from it.
    if (std::ranges::count(devices_, field.value, &Device::name) > 0) continue;
    if (std::string masked = secrets_.mask(field.value); masked != field.value)
      field = Field::text(field.name, masked);
  }

  const auto fill_in = [&](std::string_view name) {
    if (!only_linked_.empty() && !event.field(name))
      event.fields.push_back(Field::text(name, only_linked_));
  };
  if (event.kind == events::stored || event.kind == events::txn_step) fill_in("source");
  if (event.kind == events::told_peer) fill_in("about");
  if (event.kind == events::command_sent || event.kind == events::setting_changed) fill_in("to");
  if (paced) event.fields.push_back(Field::text("program", author.label));
  if (author.collects) event.fields.push_back(Field::json(events::collected_field, "true"));
  event.t = now();
  event.device = author.device.name;
}

void Journal::take(const Author& author, Event event, std::string_view line) {
  if (is_harness_event(event.kind))
    return drop(author, fmt::format("only notspot makes '{}'", event.kind), line, false);
  const bool of_data =
      std::ranges::count(data_kinds, event.kind) > 0 || event.kind == events::coverage;
  const bool late = closed_ && !of_data && !(author.collects && is_asked_for(event.kind));
  if (late && !may_be_judged(event.kind)) return;
  if (!of_data) event.kind = secrets_.mask(event.kind);
  complete(author, event);
  if (late && !author.collects) event.fields.push_back(Field::json(events::shutdown_field, "true"));
  if (const auto flaw = find_flaw(event)) {
    throw std::runtime_error{fmt::format("{} printed an event that cannot be judged, as {}: {}",
                                         author.describe(), *flaw,
                                         printable(secrets_.mask(line).substr(0, 300)))};
  }

  for (const Field& field : event.fields) bytes_ += field.name.size() + field.value.size();
  bytes_ += event.kind.size();
  if (++events_ > most_events || bytes_ > most_bytes) {
    throw std::runtime_error{fmt::format("{} took the run past its limit of {} events or {} MiB",
                                         author.describe(), most_events, most_bytes >> 20)};
  }
  if (const auto hash = hash_of_json(line)) lines_taken_.insert(*hash);
  sink_(std::move(event));
}

void Journal::drop(const Author& author, std::string_view why, std::string_view line, bool spoils) {
  if (const auto hash = hash_of_json(line); hash && lines_taken_.contains(*hash)) spoils = false;
  // A flood is noted a batch at a time.
  constexpr std::size_t batch = 100;
  const std::size_t count = ++drops_[fmt::format("{} {} {}", author.describe(), why, spoils)];
  if (count > batch && count % batch != 0) return;
  std::vector fields{Field::text("program", author.label), Field::text("why", why),
                     Field::text("line", valid_utf8(secrets_.mask_cut(line).substr(0, 120)))};
  if (count > batch) fields.push_back(Field::integer("lines", batch));
  if (spoils) fields.push_back(Field::json("spoils", "true"));
  note(author.device.name, events::line_dropped, std::move(fields));
}

}  // namespace notspot
