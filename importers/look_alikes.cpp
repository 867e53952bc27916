#include "importers/look_alikes.h"

#include <re2/re2.h>

#include "base/text/spellings.h"

namespace notspot {

std::optional<std::string> LookAlikes::add(const std::string& name) {
  static const RE2 accented{R"([a-z]\p{Mn}+|[\x{c0}-\x{24f}\x{1e00}-\x{1eff}])"};
  std::string outline = lower_case(plain_ascii_forms(name));
  RE2::GlobalReplace(&outline, accented, "\n");
  if (outline.ends_with('.')) outline.pop_back();
  const auto [earlier, fresh] = by_outline_.emplace(outline, name);
  return fresh ? std::nullopt : std::optional{earlier->second};
}

}  // namespace notspot
