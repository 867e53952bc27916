#include "history/history_file.h"

#include <fmt/core.h>

#include <cmath>
#include <fstream>
#include <utility>

#include "base/system/files.h"
#include "base/text/decoding.h"
#include "base/text/text.h"
#include "history/event_form.h"
#include "history/json_text.h"

namespace notspot {
namespace {

constexpr std::size_t history_file_limit = std::size_t{512} << 20;
// Leaves room for Unix time in seconds, and refuses Unix time in milliseconds.
constexpr double latest_second = 1e11;

Duration read_time(const Field& field, const Location& where) {
  const auto seconds = field.is_text ? std::nullopt : parse_number(field.value);
  if (!seconds)
    throw InputError{where, "'t' must be a number of seconds", "write it with no quotes or unit"};
  if (std::abs(*seconds) > latest_second)
    throw InputError{where, "'t' is out of range", "it is in seconds, at most 1e11"};
  return from_seconds(*seconds);
}

std::string read_device(Field& field, const Location& where) {
  if (field.is_text || parse_number(field.value)) return std::move(field.value);
  if (field.value != "null") throw InputError{where, "'device' must be a name"};
  return {};
}

Event parse_event(std::string_view line, const Location& where) {
  Event event;
  bool has_time = false;
  for (Field& field : parse_json_members(line, where)) {
    if (field.name == "t") {
      event.t = read_time(field, where);
      has_time = true;
    } else if (field.name == "device") {
      event.device = read_device(field, where);
    } else if (field.name == "event") {
      if (!field.is_text) throw InputError{where, "'event' must be a name, such as \"produced\""};
      event.kind = std::move(field.value);
    } else {
      event.fields.push_back(std::move(field));
    }
  }
  if (!has_time) throw InputError{where, "an event needs the field 't', its time in seconds"};
  if (event.kind.empty()) throw InputError{where, "an event needs the field 'event', its kind"};
  if (const auto flaw = find_flaw(event)) throw InputError{where, *flaw};
  return event;
}

}  // namespace

std::string to_json_line(const Event& event) {
  constexpr std::size_t usual_length = 127;
  std::string line;
  line.reserve(usual_length);
  line.append("{\"t\":").append(format_seconds(event.t));
  if (!event.device.empty()) {
    line += ",\"device\":";
    append_json_string(line, event.device);
  }
  line += ",\"event\":";
  append_json_string(line, event.kind);
  for (const Field& field : event.fields) {
    line += ',';
    append_json_string(line, field.name);
    line += ':';
    if (field.is_text)
      append_json_string(line, field.value);
    else
      line += field.value;
  }
  line += "}\n";
  return line;
}

History parse_history(std::string_view text, const std::string& file) {
  History history;
  Location where{file, 0, 1};
  while (!text.empty()) {
    const std::string_view line = text.substr(0, text.find('\n'));
    text.remove_prefix(std::min(text.size(), line.size() + 1));
    ++where.line;
    if (trimmed(line).empty()) continue;
    Event event = parse_event(line, where);
    if (!history.empty() && event.t < history.back().t)
      throw InputError{where,
                       fmt::format("time goes backwards, from {} to {}",
                                   format_seconds(history.back().t), format_seconds(event.t)),
                       "sort the events by 't'"};
    history.push_back(std::move(event));
  }
  return history;
}

History read_history(const std::filesystem::path& file) {
  return parse_history(read_text_file(file, history_file_limit), file.string());
}

bool stream_history(const std::filesystem::path& file, const EventSink& sink) try {
  constexpr std::streamsize piece_size = 1 << 16;
  if (std::error_code not_regular; file_size(file, not_regular) > history_file_limit) return false;
  std::ifstream stream{file, std::ios::binary};
  Duration latest = Duration::min();
  // Only the first piece begins with no line end, so only it can have a byte-order mark.
  for (std::string piece, rest; stream.good(); piece = "\n") {
    rest.resize(piece_size);
    piece.append(rest.data(), stream.read(rest.data(), piece_size).gcount());
    if (std::getline(stream, rest)) piece += rest;
    for (Event& event : parse_history(decode_text(std::move(piece), file), file)) {
      if (event.t < std::exchange(latest, event.t)) return false;
      sink(std::move(event));
    }
  }
  return stream.eof();
} catch (const InputError&) {
  return false;
}

}  // namespace notspot
