#include "importers/look_alikes.h"

#include <unicode/normalizer2.h>

#include <stdexcept>

namespace notspot {

std::optional<std::string> LookAlikes::add(const std::string& name) {
  UErrorCode status = U_ZERO_ERROR;
  const icu::Normalizer2* folding = icu::Normalizer2::getNFKCCasefoldInstance(status);
  if (U_FAILURE(status)) throw std::runtime_error{u_errorName(status)};
  std::string outline;
  folding->normalize(icu::UnicodeString::fromUTF8(name), status).toUTF8String(outline);
  if (outline.ends_with('.')) outline.pop_back();
  const auto [earlier, fresh] = by_outline_.emplace(outline, name);
  return fresh ? std::nullopt : std::optional{earlier->second};
}

}  // namespace notspot
