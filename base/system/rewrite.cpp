#include "base/system/rewrite.h"

#include <utf8cpp/utf8.h>

#include <string>

#include "base/system/files.h"

namespace notspot {
namespace {

// That of the first line. Zero bytes are skipped, for the sake of UTF-16.
std::string_view line_end_of(const std::string& bytes) {
  const std::size_t first = bytes.find_first_of("\r\n");
  if (first == std::string::npos || bytes[first] == '\n') return "\n";
  const std::size_t next = bytes.find_first_not_of('\0', first + 1);
  return next != std::string::npos && bytes[next] == '\n' ? "\r\n" : "\r";
}

std::string to_utf16(const std::string& text, bool big_endian) {
  std::string bytes;
  for (const char16_t unit : utf8::utf8to16(text)) {
    bytes += static_cast<char>(big_endian ? unit >> 8 : unit & 0xff);
    bytes += static_cast<char>(big_endian ? unit & 0xff : unit >> 8);
  }
  return bytes;
}

}  // namespace

void rewrite_text_file(const std::filesystem::path& file, std::string_view text) {
  rewrite_text_file(file, text, file);
}

void rewrite_text_file(const std::filesystem::path& file, std::string_view text,
                       const std::filesystem::path& original) {
  const std::string old = std::filesystem::is_regular_file(original) ? read_bytes(original) : "";
  const bool marked_little = old.starts_with("\xff\xfe");
  const bool marked_big = old.starts_with("\xfe\xff");
  const bool little = marked_little || (!marked_big && old.size() >= 2 && old[1] == 0);
  const bool big = marked_big || (old.size() >= 2 && old[0] == 0);
  const std::string_view mark = "\xef\xbb\xbf";

  std::string saved{marked_little || marked_big || old.starts_with(mark) ? mark : ""};
  const std::string_view line_end = line_end_of(old);
  for (const char c : text) {
    if (c == '\n')
      saved += line_end;
    else
      saved += c;
  }
  write_file_atomically(file, little || big ? to_utf16(saved, big) : saved);
}

}  // namespace notspot
