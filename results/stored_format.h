// Each stored thing says its format. A build reads its own, and every earlier one.
#pragma once

#include <cstdint>
#include <filesystem>
#include <fstream>
#include <string>

#include "base/diagnostic.h"

namespace notspot {

// Never to be taken for damage, and cleared away.
class NewerFormat : public InputError {
  using InputError::InputError;
};

// A manifest begins with its format's key, and so is known even if the rest is damaged.
inline bool begins_with_key(const std::filesystem::path& file, const std::string& key) {
  std::error_code ignored;
  if (!std::filesystem::is_regular_file(file, ignored)) return false;
  std::string start(64, ' ');
  std::ifstream{file}.read(start.data(), std::ssize(start));
  return start.find('"' + key + '"') != std::string::npos;
}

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
