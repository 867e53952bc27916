#include "emulator/programs/output/event_mapper.h"

#include <fmt/format.h>
#include <re2/re2.h>

#include <algorithm>

#include "base/text/text.h"
#include "emulator/harness_events.h"
#include "emulator/programs/output/lines.h"
#include "history/event_form.h"
#include "history/json_text.h"
#include "model/group_template.h"

namespace notspot {
namespace {

std::optional<Event> apply_pattern(const EventPattern& pattern, const RE2& expression,
                                   const std::string& line) {
  if (!RE2::PartialMatch(line, expression)) return std::nullopt;
  std::vector<re2::StringPiece> groups(expression.NumberOfCapturingGroups() + 1);
  expression.Match(line, 0, line.size(), RE2::UNANCHORED, groups.data(),
                   static_cast<int>(groups.size()));

  Event event{.kind = pattern.event};
  const auto group = [&](const std::string& name) {
    return std::string{groups[expression.NamedCapturingGroups().at(name)]};
  };
  for (const auto& [name, value] : pattern.fields)
    event.fields.push_back(Field::text(name, fill_in_groups(value, group)));
  for (const auto& [index, name] : expression.CapturingGroupNames())
    if (groups[index].data() && !event.field(name))
      event.fields.push_back(Field::text(name, std::string{groups[index]}));
  return event;
}

std::optional<std::vector<Field>> members_in(std::string_view line) {
  try {
    return parse_json_members(line, {});
  } catch (const InputError&) {
    return std::nullopt;
  }
}

// Programs may print what they like. But a reading that is dropped here would never be missed.
std::optional<std::vector<Field>> members_of_line(std::string_view line) {
  static const RE2 no_number{R"(([:,\[]\s*)(NaN|-?Infinity)\b)"};
  static const RE2 of_data{
      fmt::format(R"re("event"\s*:\s*"({})".*\}}\s*$)re", fmt::join(data_kinds, "|"))};
  if (auto members = members_in(line)) return members;
  std::string mended{line};
  RE2::GlobalReplace(&mended, no_number, R"(\1"\2")");  // As Python writes them.
  if (auto members = members_in(mended)) return members;
  // With no fields, it is reported as an event that cannot be judged.
  if (std::string kind; RE2::PartialMatch(mended, of_data, &kind))
    return std::vector{Field::text("event", kind)};
  return std::nullopt;
}

// A pattern that finds data in a line says what that line means.
bool overrules(const Event& matched, const Event& printed) {
  return matched.kind == printed.kind || std::ranges::count(data_kinds, matched.kind) > 0;
}

std::optional<Event> event_in_json(std::string_view line) {
  if (!trimmed(line).starts_with('{') || line.find("\"event\"") == std::string_view::npos)
    return std::nullopt;
  Event event{.fields = members_of_line(line).value_or(std::vector<Field>{})};
  const auto kind = std::ranges::find(event.fields, "event", &Field::name);
  if (kind == event.fields.end() || !kind->is_text || kind->value.empty()) return std::nullopt;
  event.kind = kind->value;
  event.fields.erase(kind);
  return event;
}

}  // namespace

void LineCount::count(std::string_view line) {
  if (++lines <= most_examples) examples.emplace_back(line);
}

EventMapper::EventMapper(const std::vector<EventPattern>& patterns)
    : patterns_{patterns}, by_pattern_(patterns.size()) {
  for (const EventPattern& pattern : patterns)
    compiled_.push_back(std::make_unique<RE2>(pattern.match));
}

EventMapper::~EventMapper() = default;

std::vector<Event> EventMapper::events_in(std::string_view line, Stream stream) {
  const std::string text = valid_utf8(line);
  std::vector<Event> found;
  for (std::size_t i = 0; i < patterns_.size(); ++i) {
    const EventPattern& pattern = patterns_[i];
    if (pattern.from.value_or(stream) != stream) continue;
    if (std::ranges::find(found, pattern.event, &Event::kind) != found.end()) continue;
    if (std::optional<Event> event = apply_pattern(pattern, *compiled_[i], text)) {
      by_pattern_[i].count(line);
      found.push_back(std::move(*event));
    }
  }
  if (stream == Stream::out) {
    std::optional<Event> event = event_in_json(text);
    const auto is_instead = [&](const Event& matched) { return overrules(matched, *event); };
    if (event && std::ranges::none_of(found, is_instead)) {
      as_json_.count(line);
      found.push_back(std::move(*event));
    }
  }
  if (found.empty()) unmatched_.count(line);
  return found;
}

std::optional<DroppedLine> EventMapper::look_for_event(std::string_view line, Stream stream,
                                                       bool whole,
                                                       const std::vector<Event>& found) const {
  // With single quotes, as Python prints a dictionary.
  static const RE2 event_member{R"re(\{.*["']event["']\s*:\s*["']([^"']+)["'])re"};
  const bool begins_object = trimmed(line).starts_with('{');
  if (whole && (line.find("event") == std::string_view::npos || (begins_object && !found.empty())))
    return std::nullopt;
  const std::string text = valid_utf8(line);
  std::string kind;
  const bool as_json = RE2::PartialMatch(text, event_member, &kind);
  bool spoils =
      as_json && stream == Stream::out && is_checked_kind(kind) && !is_harness_event(kind);
  std::vector<std::string> kinds;
  if (stream == Stream::out && (as_json || begins_object)) kinds.push_back(kind);
  if (whole) {
    const auto is_instead = [&](const Event& event) { return overrules(event, {.kind = kind}); };
    if (!as_json || std::ranges::any_of(found, is_instead)) return std::nullopt;
    if (stream != Stream::out) return DroppedLine{"JSON counts only on standard output"};
    if (!begins_object) return DroppedLine{"text came before the JSON", spoils, kinds};
    if (!members_in(text)) return DroppedLine{"the JSON was not valid", spoils, kinds};
    return DroppedLine{"'event' was not at the top of the JSON"};
  }

  bool matched = false;
  for (std::size_t i = 0; i < patterns_.size(); ++i) {
    if (patterns_[i].from.value_or(stream) != stream || !RE2::PartialMatch(text, *compiled_[i]))
      continue;
    matched = true;
    kinds.push_back(patterns_[i].event);
    spoils = spoils || is_checked_kind(patterns_[i].event);
  }
  // What would have made an event of a long line may lie in the part that is gone.
  const bool too_long = line.size() > LineSplitter::longest / 2;
  if (too_long && (as_json || begins_object || !patterns_.empty()))
    return DroppedLine{"the line was over 64 KiB", spoils, kinds};
  if (as_json || matched) return DroppedLine{"the line was cut off", false, kinds};
  return std::nullopt;
}

}  // namespace notspot
