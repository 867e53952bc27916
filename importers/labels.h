// The text on a diagram's elements.
#pragma once

#include <string>
#include <string_view>

#include "importers/diagram.h"

namespace notspot {

// On one line, with single spaces and no control characters.
std::string one_line(std::string_view text);

// Without tags, and with character references decoded. Line breaks stay.
std::string html_to_text(std::string_view html);

// "&lt;" and "&#60;" as "<".
std::string with_references_decoded(std::string_view marked);

// Reads a property, if it is "outage" or "duration". Throws InputError for a bad outage.
void read_setting(ElementSettings& settings, std::string_view key, std::string_view value,
                  const Location& where);

// Reads and removes "[outage=0.7]", "[duration=2min]" or "[outage=70%, duration=2min]".
void take_settings(std::string& label, ElementSettings& settings, const Location& where);

// Whether the label of a transition reads like a condition.
bool reads_like_guard(std::string_view label);

}  // namespace notspot
