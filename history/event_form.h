// The fields that each known kind of event must have.
#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "history/event.h"

namespace notspot {

// Why the checks could not make sense of this event, if they could not.
std::optional<std::string> find_flaw(const Event& event);

// A field written as 2.5 or "2.5".
std::optional<double> number_field(const Event& event, std::string_view name);

// A field that counts from 1, written as 2, 2.0 or "2".
std::optional<std::int64_t> counting_field(const Event& event, std::string_view name);

}  // namespace notspot
