#include "history/event_form.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "base/text/text.h"
#include "history/network_events.h"
#include "history/program_events.h"
#include "history/testcase_events.h"
#include "model/property.h"

namespace notspot {
namespace {

struct Form {
  std::string_view kind;
  bool needs_device = false;
  std::array<std::string_view, 4> required;
};

constexpr std::array<Form, 16> forms{{
    {events::produced, true, {"id"}},
    {events::stored, false, {"source", "id"}},
    {events::txn_step, false, {"source", "txn", "n", "of"}},
    {events::told_user, true, {"state"}},
    {events::told_peer, true, {"about", "state"}},
    {events::link_down, true, {}},
    {events::link_up, true, {}},
    {events::step, false, {"name"}},
    {events::radio, false, {"state"}},
    {events::command_sent, false, {"to", "id"}},
    {events::command_received, true, {"id"}},
    {events::setting_changed, false, {"to", "value"}},
    {events::setting_applied, true, {"value"}},
    {events::sampling_starts, true, {"every"}},
    {events::sampling_stops, true, {}},
    {events::memory, true, {"bytes"}},
}};

// Those that have no form.
constexpr std::array other_known_kinds{events::wait,
                                       events::restart,
                                       events::end,
                                       events::program_started,
                                       events::program_ready,
                                       events::program_late,
                                       events::program_stopped,
                                       events::program_exited,
                                       events::program_crashed,
                                       events::program_unfinished,
                                       events::line_dropped,
                                       events::harness_failed,
                                       events::logged,
                                       events::unreachable,
                                       events::real_time,
                                       events::virtual_time,
                                       events::coverage,
                                       events::radio_energy,
                                       events::link_flow};

bool has_field(const Event& event, std::string_view name) {
  return std::ranges::any_of(event.fields, [name](const Field& field) {
    return field.name == name && (field.is_text || field.value != "null");
  });
}

std::optional<std::string> flaw_in_step_number(const Event& event) {
  const auto n = counting_field(event, "n");
  const auto of = counting_field(event, "of");
  if (!n || !of)
    return fmt::format("'{}' of a 'txn-step' event must be a whole number from 1", n ? "of" : "n");
  if (*n > *of) return fmt::format("a transaction of {} steps has no step {}", *of, *n);
  return std::nullopt;
}

std::optional<std::string> flaw_in_amount(const Event& event, std::string_view name, double most) {
  const std::optional<double> amount = number_field(event, name);
  if (!has_field(event, name) || (amount && *amount >= 0 && *amount <= most)) return std::nullopt;
  return fmt::format("'{}' of a '{}' event must be a number from 0 to {:.0f}", name, event.kind,
                     most);
}

}  // namespace

std::optional<std::string> find_flaw(const Event& event) {
  const auto* form = std::ranges::find(forms, event.kind, &Form::kind);
  if (form == forms.end()) return std::nullopt;
  if (form->needs_device && event.device.empty())
    return fmt::format("a '{}' event needs the field 'device'", event.kind);
  for (const std::string_view name : form->required)
    if (!name.empty() && !has_field(event, name))
      return fmt::format("a '{}' event needs the field '{}'", event.kind, name);

  if (event.kind == events::txn_step) return flaw_in_step_number(event);
  if (event.kind == events::link_down) return flaw_in_amount(event, "fade", 1e9);
  if (event.kind == events::sampling_starts) return flaw_in_amount(event, "every", 1e9);
  if (event.kind == events::memory) return flaw_in_amount(event, "bytes", 1e15);
  if (event.kind == events::told_user || event.kind == events::told_peer) {
    const std::string_view state = event.field("state").value_or("");
    if (state != "offline" && state != "online")
      return fmt::format("the state of a '{}' event is 'offline' or 'online', not '{}'", event.kind,
                         printable(state));
  }
  return std::nullopt;
}

bool is_checked_kind(std::string_view kind) {
  return std::ranges::count(forms, kind, &Form::kind) > 0;
}

bool is_known_kind(std::string_view kind) {
  return is_checked_kind(kind) || std::ranges::count(other_known_kinds, kind) > 0 ||
         std::ranges::count(events::of_the_network, kind) > 0 ||
         kind.starts_with(events::ttcn3_prefix);
}

std::optional<std::string> kind_meant_by(std::string_view kind) {
  const auto letters = [](std::string_view word) {
    std::string kept;
    for (const char c : word)
      if (c != '-' && c != '_' && c != ' ')
        kept += c >= 'A' && c <= 'Z' ? static_cast<char>(c + 32) : c;
    return kept;
  };
  const std::string written = letters(kind);
  // Short words are often a letter or two apart, as "stop" and "step" are.
  std::vector<std::string> long_kinds;
  for (const Form& form : forms) {
    if (letters(form.kind) == written) return std::string{form.kind};
    if (form.kind.size() >= events::stored.size()) long_kinds.emplace_back(form.kind);
  }
  return nearest(kind, long_kinds);
}

std::optional<double> number_field(const Event& event, std::string_view name) {
  return parse_number(event.field(name).value_or(""));
}

std::optional<std::int64_t> counting_field(const Event& event, std::string_view name) {
  const auto number = number_field(event, name);
  if (!number || *number < 1 || *number > 1e15 || *number != std::floor(*number))
    return std::nullopt;
  return static_cast<std::int64_t>(*number);
}

}  // namespace notspot
