// Text from programs that still save in an older encoding, as spreadsheets and modelling tools do.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "base/diagnostic.h"
#include "base/system/files.h"

namespace notspot {

// As read_text_file. But XML is read in the encoding that it declares, and any other file that is
// not UTF-8 as Windows-1252, with a warning.
std::string read_legacy_text(const std::filesystem::path& file, std::vector<Diagnostic>& warnings,
                             std::size_t limit = default_file_limit);

// The same for bytes that have been read already.
std::string decode_legacy_text(std::string bytes, const std::string& file,
                               std::vector<Diagnostic>& warnings);

}  // namespace notspot
