// What copying from a web page, a chat or a word processor leaves in a file.
#pragma once

#include <string>
#include <string_view>

namespace notspot {

inline constexpr std::string_view no_break_space = "\u00a0";
inline constexpr std::string_view no_break_space_hint =
    "there is a no-break space (U+00A0), as web pages leave them; type a plain space instead";

// The hint for a syntax error at this byte: `otherwise`, unless such a leftover explains it.
std::string hint_for_pasted_text(std::string_view text, std::size_t offset,
                                 std::string_view otherwise = {});

// The line that holds this byte.
std::string_view line_around(std::string_view text, std::size_t offset);

}  // namespace notspot
