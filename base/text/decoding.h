// The second half of read_text_file, for bytes that come from elsewhere.
#pragma once

#include <string>

namespace notspot {

std::string decode_text(std::string bytes, const std::string& file);

}  // namespace notspot
