// Keeps the values of `pass-env` out of everything that is saved.
#pragma once

#include <string>
#include <string_view>

#include "model/program.h"

namespace notspot {

class Secrets {
 public:
  // Anything shorter is no secret, and masking it would wreck ordinary output.
  static constexpr std::size_t shortest = 4;

  void add(const std::string& name, std::string_view value);

  // With "[NAME]" for each value, each line of one, and each of their spellings in JSON.
  std::string mask(std::string_view text) const;
  // For text that was cut off, perhaps in the middle of a value.
  std::string mask_cut(std::string_view text) const;

 private:
  NamedTexts spellings_;  // Each name and spelling, the longest spelling first.
};

}  // namespace notspot
