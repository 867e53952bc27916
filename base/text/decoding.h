// The one place where bytes become text, and text becomes a user's bytes again.
#pragma once

#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

#include "base/diagnostic.h"
#include "base/system/files.h"

namespace notspot {

// The second half of read_text_file, for bytes that come from elsewhere.
std::string decode_text(std::string bytes, const std::string& file);

// The same for what spreadsheets and modelling tools save. XML is read in the encoding that it
// declares, and any other file that is not Unicode as Windows-1252, with a warning.
std::string decode_legacy_text(std::string bytes, const std::string& file,
                               std::vector<Diagnostic>& warnings);
std::string read_legacy_text(const std::filesystem::path& file, std::vector<Diagnostic>& warnings,
                             std::size_t limit = default_file_limit);

// The inverse of decode_text: `text` with the encoding, mark and line ends of `original`.
std::string encoded_like(const std::string& original, std::string text);

}  // namespace notspot
