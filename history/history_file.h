// Histories as JSON Lines.
#pragma once

#include <filesystem>
#include <string>
#include <string_view>

#include "history/event.h"

namespace notspot {

// One line, with its newline. The same event always gives the same bytes.
std::string to_json_line(const Event& event);

// Both throw InputError, naming the line.
History parse_history(std::string_view text, const std::string& file);
History read_history(const std::filesystem::path& file);

// The same events, with only a piece of the file in memory. False where it gave up, and
// read_history must do it: for a pipe, and for bad input, whose place only the whole file shows.
bool stream_history(const std::filesystem::path& file, const EventSink& sink);

}  // namespace notspot
