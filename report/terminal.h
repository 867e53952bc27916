// Text for a terminal. Colour only repeats what the words say.
#pragma once

#include <string>
#include <string_view>

#include "history/judgement.h"

namespace notspot {

class Terminal {
 public:
  explicit Terminal(bool colour) : colour_{colour} {}

  std::string bold(std::string_view text) const { return styled("1", text); }
  std::string faint(std::string_view text) const { return styled("2", text); }
  std::string tinted(Verdict verdict, std::string_view text) const;
  // "PASS", "FAIL", or "NO VERDICT", then the reason, and a newline.
  std::string verdict_line(Verdict verdict, std::string_view reason) const;

 private:
  std::string styled(std::string_view code, std::string_view text) const;

  bool colour_;
};

// What a campaign's or a run's verdict is called in a headline.
std::string_view headline_word(Verdict verdict);

// Printable lines that fit a terminal, with a final newline. The first continues a line that
// already holds `indent` characters, and the others are indented to match.
std::string wrapped(std::string_view text, std::size_t indent);

}  // namespace notspot
