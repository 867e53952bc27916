#include "base/random.h"

#include <cmath>

namespace notspot {

Seed derive_seed(Seed parent, std::string_view purpose, std::uint64_t index) {
  Seed seed = Random{parent}.next();
  for (const char c : purpose) seed = Random{seed ^ static_cast<unsigned char>(c)}.next();
  return Random{Random{seed}.next() ^ index}.next();
}

double Random::exponential(double mean) { return -mean * std::log1p(-uniform()); }

}  // namespace notspot
