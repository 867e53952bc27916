#include "model/expectations.h"

namespace notspot {

std::string_view to_string(Check check) {
  return all_checks.at(static_cast<std::size_t>(check)).name;
}

std::optional<Check> check_named(std::string_view name) {
  for (const CheckInfo& info : all_checks)
    if (info.name == name) return info.check;
  return std::nullopt;
}

}  // namespace notspot
