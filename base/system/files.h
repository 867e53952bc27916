// The one way in for users' text files, and the one way out for ours.
#pragma once

#include <cstddef>
#include <filesystem>
#include <string>
#include <string_view>

#include "base/diagnostic.h"

namespace notspot {

inline constexpr std::size_t default_file_limit = std::size_t{64} << 20;

// The file as UTF-8 with "\n" line ends, whatever byte-order mark, UTF-16 or line ends it has.
// Throws InputError where it is missing, over `limit` bytes, or not text.
std::string read_text_file(const std::filesystem::path& file,
                           std::size_t limit = default_file_limit);

// The file's bytes as they are. Throws InputError.
std::string read_bytes(const std::filesystem::path& file, std::size_t limit = default_file_limit);

// The line and column of a byte of `text`.
Location locate(std::string_view text, std::size_t offset, const std::string& file);

// Readers see the old content or the new, never a part. Throws std::system_error.
void write_file_atomically(const std::filesystem::path& file, std::string_view content);

}  // namespace notspot
