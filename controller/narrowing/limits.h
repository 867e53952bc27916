// Finds the longest outage that each check survives.
#pragma once

#include <functional>
#include <map>
#include <optional>
#include <vector>

#include "base/random.h"
#include "history/judgement.h"

namespace notspot {

struct LimitSearch {
  std::vector<Check> checks;
  Duration shortest{};
  Duration longest{};
  Duration resolution{};
  std::size_t confirmations = 2;  // Further runs, with other seeds, on each side of an edge.
};

// Runs a trial whose outage has that length. Each repeat has a seed of its own.
using OutageProbe = std::function<Judgement(Duration length, std::size_t repeat)>;

struct CheckLimit {
  enum class Kind {
    edge,          // It survives one length, and fails a little above.
    survives_all,  // Up to the longest.
    fails_all,     // Even the shortest.
    idle,          // It judged nothing at any length.
    undecided,     // A run with no verdict stood in the way.
  };

  Check check{};
  Kind kind = Kind::idle;
  std::optional<Duration> survives;  // Just below the first failure.
  std::optional<Duration> fails;     // At the first failure, or just above it.
  std::optional<Duration> no_verdict;
  bool judged_below = false;      // It passed up to there, rather than having nothing to judge.
  std::optional<bool> confirmed;  // Whether other seeds gave the same on both sides.
  bool sharp = true;              // No side had to move out for that.
  std::vector<Duration> passes_beyond;  // Longer outages that passed: it is not monotonic.
  std::string summary;  // The finding of the first failure, or else at `no_verdict`.
};

struct Limits {
  std::vector<CheckLimit> checks;
  std::map<std::pair<Duration, std::size_t>, Judgement> probes;  // By length and repeat.
};

// Tries lengths that double from the shortest to the longest, and bisects below each check's first
// failure. Every run is evidence for every check.
Limits find_limits(const LimitSearch& search, const OutageProbe& probe);

Verdict verdict_of(const Judgement& judgement, Check check);

}  // namespace notspot
