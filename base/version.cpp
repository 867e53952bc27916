#include "base/version.h"

#include <string>

namespace notspot {
namespace {

std::string& version_text() {
  static std::string text = NOTSPOT_VERSION;
  return text;
}

}  // namespace

std::string_view version() { return version_text(); }

void add_build_to_version(std::string_view build) {
  if (!build.empty()) version_text() = NOTSPOT_VERSION "+" + std::string{build};
}

}  // namespace notspot
