#pragma once

#include <string>

#include "model/expectations.h"
#include "model/keys/sections.h"
#include "model/keys/values.h"

namespace notspot {

// The check that an option names. Throws InputError.
inline Check read_check_option(const std::string& option, const std::string& name,
                               const Expectations& expect = {}) {
  const std::vector<std::string> names = check_names(expect);
  return check_called(names[read_one_of(option_entry(option, name), names)]);
}

}  // namespace notspot
