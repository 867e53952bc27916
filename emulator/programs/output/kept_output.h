// Saves one stream of a program, however much it prints.
#pragma once

#include <filesystem>
#include <string>
#include <string_view>

#include "base/system/descriptor.h"

namespace notspot {

// Keeps the beginning, written as it comes so that a run can be watched, and the end. A silent
// stream gets no file.
class KeptOutput {
 public:
  static constexpr std::size_t head_bytes = std::size_t{1} << 20;
  static constexpr std::size_t tail_bytes = std::size_t{64} << 10;

  explicit KeptOutput(std::filesystem::path file) : file_{std::move(file)} {}

  void add(std::string_view line);
  // Writes out what has been added to the beginning.
  void flush();
  void finish();

 private:
  void trim_tail();

  std::filesystem::path file_;
  Descriptor open_;
  std::string unwritten_;
  std::size_t head_ = 0;
  std::string tail_;
  std::size_t left_out_ = 0;
};

}  // namespace notspot
