// The fields that each known kind of event must have.
#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "history/event.h"

namespace notspot {

// Why the checks could not make sense of this event, if they could not.
std::optional<std::string> find_flaw(const Event& event);

// Whether a check reads events of this kind.
bool is_checked_kind(std::string_view kind);
// Whether a check reads them, or the harness writes them.
bool is_known_kind(std::string_view kind);
// The kind that a check reads, and of which this one looks like a misspelling.
std::optional<std::string> kind_meant_by(std::string_view kind);

// A field written as 2.5 or "2.5".
std::optional<double> number_field(const Event& event, std::string_view name);

// A field that counts from 1, written as 2, 2.0 or "2".
std::optional<std::int64_t> counting_field(const Event& event, std::string_view name);

}  // namespace notspot
