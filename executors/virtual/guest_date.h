// The date at which all the guests of a campaign, or of a batch, start.
#pragma once

#include <filesystem>
#include <optional>

#include "base/text/units.h"

namespace notspot {

// The next whole minute, at which what is valid now is valid still. From 1970 UTC.
Duration date_for_new_guests();

// Empty if the result folder has none. Throws InputError if it is damaged.
std::optional<Duration> saved_guest_date(const std::filesystem::path& results);
void save_guest_date(const std::filesystem::path& results, Duration date);

}  // namespace notspot
