// The wrappings in which tools store their diagrams. Each function throws InputError at `where`.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>

#include "base/diagnostic.h"

namespace notspot {

// Takes gzip, zlib or bare deflate data, and stops as soon as it yields over `limit` bytes.
std::string inflated(std::string_view packed, const Location& where, std::size_t limit);

std::string from_base64(std::string_view text, const Location& where);

// Decodes %20 and the like.
std::string from_percent_codes(std::string_view text);

// What draw.io or PlantUML left in a picture that it exported.
std::string diagram_in_png(std::string_view png, const Location& where, std::size_t limit);

}  // namespace notspot
