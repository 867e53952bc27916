#include "importers/source.h"

#include <algorithm>

#include "base/system/files.h"
#include "base/text/decoding.h"
#include "base/text/pasted_text.h"
#include "importers/packing.h"

namespace notspot {
namespace {

constexpr std::size_t milestone_spacing = 256;

void move_past(char byte, int& line, int& column) {
  if (byte == '\n') {
    ++line;
    column = 1;
  } else if ((byte & 0xc0) != 0x80) {
    ++column;
  }
}

// A diagram that was copied from a web page has them between its words. Quoted text stays as it is.
std::string with_plain_spaces(std::string text) {
  if (text.find(no_break_space) == std::string::npos) return text;
  std::string plain;
  bool quoted = false;
  for (std::string_view rest = text; !rest.empty();) {
    quoted = rest[0] != '\n' && quoted != (rest[0] == '"');
    const bool replaced = !quoted && rest.starts_with(no_break_space);
    plain += replaced ? ' ' : rest[0];
    rest.remove_prefix(replaced ? no_break_space.size() : 1);
  }
  return plain;
}

}  // namespace

Source::Source(std::string file, std::string text)
    : file_{std::move(file)}, text_{std::move(text)} {
  Milestone now;
  for (std::size_t i = 0; i <= text_.size(); ++i) {
    if (i % milestone_spacing == 0) milestones_.push_back(now);
    move_past(text_[i], now.line, now.column);
  }
}

Location Source::at(std::size_t offset) const {
  offset = std::min(offset, text_.size());
  Milestone now = milestones_[offset / milestone_spacing];
  for (std::size_t i = offset - offset % milestone_spacing; i < offset; ++i)
    move_past(text_[i], now.line, now.column);
  return {file_, now.line, now.column};
}

Source read_source(const std::filesystem::path& file, std::vector<Diagnostic>& warnings) {
  std::string bytes = read_bytes(file, import_limit);
  if (bytes.starts_with("\x1f\x8b"))
    bytes = inflated(bytes, {file}, import_limit);
  else if (bytes.starts_with("\x89PNG"))
    bytes = diagram_in_png(bytes, {file}, import_limit);
  return {file, with_plain_spaces(decode_legacy_text(std::move(bytes), file, warnings))};
}

}  // namespace notspot
