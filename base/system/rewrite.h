// Writes a user's text file back the way that their editor saved it.
#pragma once

#include <filesystem>
#include <string_view>

namespace notspot {

// The inverse of read_text_file(): `text` gets the byte-order mark, UTF-16 and line ends that the
// file has, if it exists. Atomic. Throws std::system_error, or InputError if the file is
// unreadable.
void rewrite_text_file(const std::filesystem::path& file, std::string_view text);
// The same for a copy, which gets those of `original`.
void rewrite_text_file(const std::filesystem::path& file, std::string_view text,
                       const std::filesystem::path& original);

}  // namespace notspot
