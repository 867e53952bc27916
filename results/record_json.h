// A record as one JSON object, whose members are the columns of the log.
#pragma once

#include <string>
#include <string_view>

#include "results/record.h"

namespace notspot {

std::string encode_record(const Record& record);

// Throws a std::exception for anything that encode_record did not write.
Record decode_record(std::string_view text);

}  // namespace notspot
