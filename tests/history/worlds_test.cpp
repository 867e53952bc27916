#include "tests/history/worlds.h"

#include <fmt/core.h>

#include <catch2/catch.hpp>
#include <map>

#include "history/history_file.h"
#include "history/judgement.h"

namespace notspot::testing {
namespace {

using VerdictCounts = std::map<Verdict, int>;

std::string account_of(const World& world, const Judgement& judgement) {
  std::string text = fmt::format("planted: '{}', duplicates allowed: {}\n", world.planted,
                                 world.expect.duplicates_allowed);
  for (const Finding& finding : judgement.findings) text += finding.summary + "\n";
  for (const Event& event : world.history) text += to_json_line(event);
  return text;
}

// The verdicts, by the kind of world and by what was planted.
std::map<std::string, VerdictCounts> judge_worlds(Seed count) {
  std::map<std::string, VerdictCounts> seen;
  for (Seed seed = 1; seed <= count; ++seed) {
    const World world = make_world(seed);
    const Judgement judgement = judge(world.history, world.expect);
    const bool sound = world.planted.empty();
    const bool clear = world.unique_ids && world.long_enough;
    const Verdict truth = sound ? Verdict::pass : Verdict::fail;
    if (judgement.verdict != truth && (clear || judgement.verdict != Verdict::inconc))
      FAIL_CHECK("seed " << seed << " gave " << to_string(judgement.verdict) << "; "
                         << account_of(world, judgement));
    ++seen[fmt::format("{}, {} ids, {} run", sound ? "sound" : "lossy",
                       world.unique_ids ? "unique" : "reused",
                       world.long_enough ? "long" : "short")][judgement.verdict];
    if (!sound) ++seen["planted " + world.planted][judgement.verdict];
  }
  return seen;
}

TEST_CASE("a planted loss never passes, and a sound world never fails") {
  auto seen = judge_worlds(2000);
  for (const char* kind : {"reading", "due reading", "command", "setting", "relapse", "step"}) {
    INFO(kind);
    CHECK(seen[std::string{"planted "} + kind][Verdict::fail] >= 10);
  }
  // Doubt must not be the answer to every id that is used again.
  CHECK(seen["sound, reused ids, long run"][Verdict::pass] >= 50);
  CHECK(seen["lossy, reused ids, long run"][Verdict::fail] >= 100);
}

TEST_CASE("the same holds in 100,000 worlds", "[.worlds]") {
  for (auto& [kind, counts] : judge_worlds(100'000))
    fmt::print("{:30} {:6} pass {:6} fail {:6} inconc\n", kind, counts[Verdict::pass],
               counts[Verdict::fail], counts[Verdict::inconc]);
}

}  // namespace
}  // namespace notspot::testing
