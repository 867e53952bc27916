#pragma once

#include <string>
#include <vector>

#include "model/expectations.h"
#include "model/keys/values.h"

namespace notspot {

// The check that an option names. Throws InputError.
inline Check read_check_option(const std::string& option, const std::string& name) {
  std::vector<std::string> names;
  names.reserve(all_checks.size());
  for (const CheckInfo& info : all_checks) names.emplace_back(info.name);
  return all_checks.at(read_one_of(option_entry(option, name), names)).check;
}

}  // namespace notspot
