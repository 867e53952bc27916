#pragma once

#include <string>

#include "model/expectations.h"
#include "model/keys/sections.h"
#include "model/keys/values.h"

namespace notspot {

// The check that an option names. Throws InputError.
inline Check read_check_option(const std::string& option, const std::string& name) {
  return all_checks.at(read_one_of(option_entry(option, name), check_names())).check;
}

}  // namespace notspot
