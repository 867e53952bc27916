// Randomness that is the same on every machine, which the standard distributions are not.
#pragma once

#include <cstdint>
#include <string_view>
#include <utility>
#include <vector>

namespace notspot {

using Seed = std::uint64_t;

// A seed for one purpose, independent of those for any other.
Seed derive_seed(Seed parent, std::string_view purpose, std::uint64_t index = 0);

// SplitMix64.
class Random {
 public:
  explicit Random(Seed seed) : state_{seed} {}

  std::uint64_t next() {
    std::uint64_t z = state_ += 0x9e3779b97f4a7c15;
    z = (z ^ (z >> 30)) * 0xbf58476d1ce4e5b9;
    z = (z ^ (z >> 27)) * 0x94d049bb133111eb;
    return z ^ (z >> 31);
  }
  // In [0, 1).
  double uniform() { return static_cast<double>(next() >> 11) * 0x1p-53; }
  // In [0, bound); bound is positive.
  std::size_t below(std::size_t bound) { return next() % bound; }
  double exponential(double mean);

  template <class T>
  void shuffle(std::vector<T>& items) {
    for (std::size_t i = items.size(); i > 1; --i) std::swap(items[i - 1], items[below(i)]);
  }

 private:
  std::uint64_t state_;
};

}  // namespace notspot
