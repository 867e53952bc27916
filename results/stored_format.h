// Each stored thing says its format. A build reads its own, and every earlier one.
#pragma once

#include <cstdint>
#include <filesystem>
#include <string>

#include "base/diagnostic.h"

namespace notspot {

// Never to be taken for damage, and cleared away.
class NewerFormat : public InputError {
  using InputError::InputError;
};

// `subject` is such as "this batch has".
inline void refuse_newer_format(const std::filesystem::path& place, const std::string& subject,
                                std::int64_t format, int known) {
  if (format <= known) return;
  throw NewerFormat{{place.string()},
                    subject + " format " + std::to_string(format) +
                        ", and this notspot reads up to " + std::to_string(known),
                    "use a newer notspot"};
}

}  // namespace notspot
