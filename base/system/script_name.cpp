#include "base/system/script_name.h"

#include <re2/re2.h>

#include <algorithm>
#include <filesystem>

namespace notspot {

std::optional<std::string> script_of(const std::vector<std::string>& command) {
  const std::string first = std::filesystem::path{command.front()}.filename();
  if (!RE2::FullMatch(first, "python[0-9.]*|(ba|da)?sh|node|perl|ruby|java|php"))
    return std::nullopt;
  const auto word = std::find_if(command.begin() + 1, command.end(),
                                 [](const std::string& one) { return !one.starts_with('-'); });
  if (word == command.end() || !RE2::FullMatch(*word, R"([^\s:*$]+\.(py|sh|m?js|pl|rb|jar|php))"))
    return std::nullopt;
  return *word;
}

}  // namespace notspot
