// Cuts a stream of bytes into lines.
#pragma once

#include <functional>
#include <string>
#include <string_view>

namespace notspot {

class LineSplitter {
 public:
  static constexpr std::size_t longest = std::size_t{64} << 10;

  // A line that is not `whole` was too long, or its writer was stopped in the middle of it.
  using Taker = std::function<void(std::string_view line, bool whole)>;

  explicit LineSplitter(Taker take) : take_{std::move(take)} {}

  void feed(std::string_view bytes);
  // Passes on a last line that has no line end.
  void flush(bool whole);

 private:
  void pass_on(bool whole);

  Taker take_;
  std::string line_;
  bool skipping_ = false;  // To the end of a line that was too long.
};

// Without the colours and cursor movements that programs send to a terminal.
std::string without_escapes(std::string_view line);

}  // namespace notspot
