// Goes through a text file line by line, so that errors can point into it.
#pragma once

#include <string>
#include <string_view>

#include "base/diagnostic.h"

namespace notspot {

class NumberedLines {
 public:
  // `text` must outlive this.
  NumberedLines(std::string_view text, std::string file) : rest_{text}, file_{std::move(file)} {}

  // Goes on to the next line that is neither blank nor a '#' comment. False at the end.
  bool next();
  // Trimmed.
  std::string_view line() const { return line_; }
  std::size_t comments() const { return comments_; }

  // `part` lies within line().
  Location where(std::string_view part) const;
  [[noreturn]] void refuse(std::string_view part, std::string message, std::string hint = {}) const;

 private:
  std::string_view rest_;
  std::string file_;
  std::string_view line_;
  const char* line_start_ = nullptr;
  int number_ = 0;
  std::size_t comments_ = 0;
};

// In quotes, and cut short where it is long.
std::string quoted_excerpt(std::string_view text);

}  // namespace notspot
