// Finds names in a table that were probably meant to be the same.
#pragma once

#include <map>
#include <optional>
#include <string>

namespace notspot {

class LookAlikes {
 public:
  // Takes each name once. Returns an earlier one that differs only in case, width, the encoding of
  // its accents or a final full stop.
  std::optional<std::string> add(const std::string& name);

 private:
  std::map<std::string, std::string> by_outline_;
};

}  // namespace notspot
