#include "emulator/programs/output/secrets.h"

#include <fmt/core.h>

#include <algorithm>
#include <bit>
#include <sstream>

#include "base/text/text.h"
#include "history/json_text.h"

namespace notspot {
namespace {

// As Python's JSON spells what is not ASCII.
std::string with_unicode_escapes(std::string_view utf8) {
  std::string ascii;
  for (std::size_t at = 0; at < utf8.size();) {
    const auto first = static_cast<unsigned char>(utf8[at++]);
    const int length = std::countl_one(first);
    unsigned code = first & (0x7FU >> length);
    for (int i = 1; i < length; ++i) code = code << 6 | (utf8[at++] & 0x3F);
    if (length == 0)
      ascii += static_cast<char>(code);
    else if (code < 0x10000)
      ascii += fmt::format("\\u{:04x}", code);
    else
      ascii += fmt::format("\\u{:04x}\\u{:04x}", 0xD7C0 + (code >> 10), 0xDC00 + (code & 0x3FF));
  }
  return ascii;
}

}  // namespace

void Secrets::add(const std::string& name, std::string_view value) {
  std::vector<std::string> pieces{std::string{value}};
  std::istringstream lines{pieces.front()};
  for (std::string line; std::getline(lines, line);) pieces.emplace_back(trimmed(line));
  for (const std::string& piece : pieces) {
    if (piece.size() < shortest) continue;
    spellings_.emplace_back(name, piece);
    std::string quoted;
    append_json_string(quoted, piece);
    spellings_.emplace_back(name, quoted.substr(1, quoted.size() - 2));
    spellings_.emplace_back(name, with_unicode_escapes(spellings_.back().second));
  }
  std::ranges::stable_sort(spellings_, std::greater{},
                           [](const auto& spelling) { return spelling.second.size(); });
  spellings_.erase(std::unique(spellings_.begin(), spellings_.end()), spellings_.end());
}

std::string Secrets::mask(std::string_view text) const {
  std::string masked{text};
  for (const auto& [name, spelling] : spellings_)
    for (std::size_t at = 0; (at = masked.find(spelling, at)) != std::string::npos;
         at += name.size() + 2)
      masked.replace(at, spelling.size(), "[" + name + "]");
  return masked;
}

std::string Secrets::mask_cut(std::string_view text) const {
  std::string masked = mask(text);
  if (!spellings_.empty())
    masked.resize(masked.size() - std::min(masked.size(), spellings_.front().second.size()));
  return masked;
}

}  // namespace notspot
