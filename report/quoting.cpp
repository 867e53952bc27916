#include "report/quoting.h"

#include <fmt/core.h>

#include <algorithm>
#include <boost/algorithm/string/replace.hpp>
#include <cctype>

#include "base/text/text.h"

namespace notspot {

std::string xml_characters(std::string_view text) {
  std::string out = printable(text);
  for (const std::string_view banned : {"\xef\xbf\xbe", "\xef\xbf\xbf"})
    boost::replace_all(out, banned, "\ufffd");
  return out;
}

std::string markup_text(std::string_view text) {
  std::string out;
  for (const char c : xml_characters(text)) {
    switch (c) {
      case '&': out += "&amp;"; break;
      case '<': out += "&lt;"; break;
      case '>': out += "&gt;"; break;
      case '"': out += "&quot;"; break;
      case '\'': out += "&#39;"; break;
      default: out += c;
    }
  }
  return out;
}

QuotingMessage split_off_output(std::string_view message) {
  const std::size_t colon = message.find(": \n");
  if (colon == std::string_view::npos) return {message};
  QuotingMessage parts{message.substr(0, colon + 1)};
  for (std::string_view rest = message.substr(colon + 3); !rest.empty();) {
    parts.lines.push_back(rest.substr(0, rest.find('\n')));
    rest.remove_prefix(std::min(rest.size(), parts.lines.back().size() + 1));
  }
  return parts;
}

std::string markup_with_output(std::string_view message) {
  const QuotingMessage parts = split_off_output(message);
  if (parts.lines.empty()) return markup_text(message);
  std::string out = markup_text(parts.text) + "<samp class=\"output\">";
  for (const std::string_view line : parts.lines) out += markup_text(line) + "\n";
  return out + "</samp>";
}

std::string shell_word(std::string_view text) {
  const auto is_safe = [](unsigned char c) {
    return std::isalnum(c) ||
           std::string_view{"_-+./:@,"}.find(static_cast<char>(c)) != std::string_view::npos;
  };
  if (!text.empty() && std::ranges::all_of(text, is_safe)) return std::string{text};
  if (printable(text) != text) {
    // Spelt out, so that the word cannot steer the terminal that shows it.
    std::string out = "$'";
    for (const char c : text)
      out += is_safe(c) ? std::string{c} : fmt::format("\\{:03o}", c & 0xff);
    return out + "'";
  }
  return "'" + boost::replace_all_copy(std::string{text}, "'", "'\\''") + "'";
}

std::string shell_path(std::string_view path) {
  return shell_word((path.starts_with('-') ? "./" : "") + std::string{path});
}

std::string shortened(std::string_view text, std::size_t most) {
  std::string out = valid_utf8(text);
  if (count_characters(out) <= most) return out;
  std::size_t cut = 0;
  for (std::size_t characters = 0; cut < out.size(); ++cut) {
    const bool begins_character = (static_cast<unsigned char>(out[cut]) & 0xC0) != 0x80;
    if (begins_character && ++characters >= most) break;
  }
  out.resize(cut);
  return out + "…";
}

}  // namespace notspot
