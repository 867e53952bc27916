// RE2, whose own view of a text does not convert from the standard one in every version.
#pragma once

#include <re2/re2.h>

#include <string_view>

namespace notspot {

inline re2::StringPiece piece_of(std::string_view text) { return {text.data(), text.size()}; }

}  // namespace notspot
