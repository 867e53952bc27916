// The little of JSON that histories need, kept apart because the library is slow to compile.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "base/diagnostic.h"
#include "history/event.h"

namespace notspot {

void append_json_string(std::string& out, std::string_view text);

// The members of the one object on a line, in order. Numbers keep every digit.
// Throws InputError at `where`.
std::vector<Field> parse_json_members(std::string_view line, const Location& where);

// Whether two field values say the same: 1, 1.0 and "1" do, as do objects in any order of keys.
// Every digit of a number counts.
bool same_value(std::string_view a, std::string_view b);
// A text that two values share just when they say the same.
std::string canonical_value(std::string_view value);

}  // namespace notspot
