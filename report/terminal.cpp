#include "report/terminal.h"

#include <fmt/core.h>

#include "base/text/text.h"
#include "report/quoting.h"

namespace notspot {

std::string Terminal::tinted(Verdict verdict, std::string_view text) const {
  switch (verdict) {
    case Verdict::pass: return styled("32", text);
    case Verdict::inconc: return styled("33", text);
    case Verdict::fail: return styled("1;31", text);
    case Verdict::error: return styled("1;35", text);
    case Verdict::none: break;
  }
  return faint(text);
}

std::string Terminal::verdict_line(Verdict verdict, std::string_view reason) const {
  const std::string_view word = headline_word(verdict);
  return bold(tinted(verdict == Verdict::none ? Verdict::inconc : verdict, word)) + "  " +
         wrapped(reason, word.size() + 2);
}

std::string Terminal::styled(std::string_view code, std::string_view text) const {
  return colour_ ? fmt::format("\x1b[{}m{}\x1b[0m", code, text) : std::string{text};
}

std::string_view headline_word(Verdict verdict) {
  switch (verdict) {
    case Verdict::pass: return "PASS";
    case Verdict::fail: return "FAIL";
    case Verdict::error: return "ERROR";
    case Verdict::inconc: return "INCONCLUSIVE";
    case Verdict::none: break;
  }
  return "NO VERDICT";
}

std::string wrapped(std::string_view text, std::size_t indent) {
  constexpr std::size_t width = 100;
  const QuotingMessage parts = split_off_output(text);
  const std::string safe = printable(valid_utf8(parts.text));
  std::string out;
  std::size_t column = indent;
  for (std::string_view rest = safe; !rest.empty();) {
    const std::string_view word = rest.substr(0, rest.find(' '));
    rest.remove_prefix(std::min(rest.size(), word.size() + 1));
    const std::size_t length = count_characters(word);
    if (!out.empty()) {
      const bool fits = column + 1 + length <= width;
      out += fits ? " " : "\n" + std::string(indent, ' ');
      column = fits ? column + 1 : indent;
    }
    out += word;
    column += length;
  }
  for (const std::string_view line : parts.lines)
    out += "\n" + std::string(indent + 2, ' ') + printable(valid_utf8(line));
  return out + "\n";
}

}  // namespace notspot
