// A thinned history must be judged exactly as the whole one is.
#include <fmt/core.h>

#include <algorithm>
#include <catch2/catch.hpp>

#include "history/history_file.h"
#include "history/thinning/thinned_history.h"
#include "model/scenario_reader.h"
#include "tests/history/worlds.h"
#include "tests/support/places.h"

namespace notspot::testing {
namespace {

std::string every_part_of(const Judgement& judgement) {
  std::string text = fmt::format("{} {}\n", to_string(judgement.verdict), judgement.remark);
  for (const Finding& finding : judgement.findings) {
    text += fmt::format("{} {}\n", to_string(finding.verdict), finding.summary);
    for (const Problem& problem : finding.problems) {
      text += fmt::format("  {} {} {}", problem.from.count(), problem.to.count(), problem.message);
      for (const std::size_t event : problem.evidence) text += fmt::format(" #{}", event);
      text += '\n';
    }
  }
  for (const auto& [name, value] : judgement.measurements)
    text += fmt::format("{} {}\n", name, value);
  for (const Caveat& caveat : judgement.caveats)
    text += fmt::format("{} {}\n", caveat.count, caveat.message);
  return text;
}

Judgement judge_thinned(const ThinnedHistory& history, const Expectations& expect) {
  Judgement judgement = judge(history.events(), expect);
  history.amend(judgement);
  history.cite_whole(judgement);
  return judgement;
}

ThinnedHistory thinned_copy(const History& whole, const Expectations& expect,
                            ThinningOptions options) {
  ThinnedHistory history{expect, options};
  for (const Event& event : whole) history.add(event);
  history.finish([&] { return whole; });
  return history;
}

// What the worlds do not have: mishaps of any event, and other kinds of outage and of event.
void disturb(History& history, Random& random) {
  const auto some_time = [&](std::size_t most_seconds) {
    return Duration{random.below(most_seconds * 1'000'000)};
  };
  const auto chosen = history.begin() + static_cast<int>(random.below(history.size() - 1));
  Event event = *chosen;
  const auto add = [&](Duration after, const char* device, const char* kind,
                       std::vector<Field> fields) {
    history.push_back({event.t + after, device, kind, std::move(fields)});
  };
  const auto cut = std::ranges::find(chosen, history.end(), events::link_down, &Event::kind);
  switch (random.below(12)) {
    case 0: history.erase(chosen); break;
    case 1: chosen->t += some_time(8); break;
    case 2: chosen->t += some_time(200); break;
    case 3: event.t += some_time(200), history.push_back(event); break;
    case 4:
      if (event.field("id"))
        std::erase_if(chosen->fields, [](const Field& field) { return field.name == "value"; });
      break;
    case 5:
      if (event.kind == events::stored) chosen->device = "mirror";
      break;
    case 6:
      if (cut != history.end()) cut->fields = {Field::json("fade", "11")};
      break;
    case 7:
      if (cut != history.end()) cut->fields = {Field::text("drop", "large-packets")};
      break;
    case 8:
      add({}, "cloud", "program-stopped", {Field::json("back-end", "true")});
      add(some_time(60), "cloud", "program-ready", {});
      break;
    case 9:
      for (int i = 0; i < 20; ++i) {
        const auto bytes = static_cast<std::int64_t>(random.below(9));
        add(some_time(100), "cloud", "memory", {Field::integer("bytes", bytes)});
        add(some_time(100), "cloud", "chatter", {});
      }
      break;
    case 10:
      event.t = history.back().t;
      event.fields.push_back(Field::json("collected", "true"));
      if (random.below(3) == 0) history.push_back(event);
      break;
    default: event.t = history.back().t; add({}, "", "real-time", {Field::json("lag", "1.5")});
  }
  std::ranges::stable_sort(history, {}, &Event::t);
}

// How many of the worlds were thinned by a tenth or more.
int compare_worlds(Seed count) {
  int thinned = 0;
  for (Seed seed = 1; seed <= count; ++seed) {
    World world = make_world(seed);
    Random random{seed};
    for (auto left = random.below(8); left > 0; --left) disturb(world.history, random);
    if (random.below(4) == 0) world.expect.cache_holds_memory = 7;
    if (random.below(8) == 0) world.expect.off.insert(Check::smooth_return);
    const ThinnedHistory history = thinned_copy(
        world.history, world.expect,
        {.events = 8 + random.below(200), .settling = std::chrono::seconds{1 + random.below(30)}});
    INFO("seed " << seed);
    REQUIRE(every_part_of(judge_thinned(history, world.expect)) ==
            every_part_of(judge(world.history, world.expect)));
    if (history.events().size() < world.history.size() * 9 / 10) ++thinned;
  }
  return thinned;
}

TEST_CASE("thinning changes no part of a judgement") { CHECK(compare_worlds(500) >= 100); }

TEST_CASE("nor does it in 20,000 worlds", "[.thinning]") {
  fmt::print("{} were thinned\n", compare_worlds(20'000));
}

// A reading a second, each stored 0.1 s later. From 100 s to 130 s the link is down.
History steady_history(int readings, const std::string& stem = "") {
  History history{{Duration{}, "truck", "sampling-starts", {Field::integer("every", 1)}},
                  {from_seconds(99.5), "truck", "link-down"},
                  {from_seconds(129.5), "truck", "link-up"},
                  {from_seconds(readings + 0.5), "", "end"}};
  for (int n = 1; n <= readings; ++n) {
    const Field id = Field::text("id", stem + std::to_string(n));
    const double stored = n >= 100 && n < 130 ? 129.5 + n / 1000.0 : n + 0.1;
    history.push_back({from_seconds(n), "truck", "produced", {id}});
    history.push_back(
        {from_seconds(stored), "cloud", "stored", {Field::text("source", "truck"), id}});
  }
  std::ranges::stable_sort(history, {}, &Event::t);
  return history;
}

constexpr ThinningOptions thin_often{.events = 500};

TEST_CASE("what is kept does not grow with a steady history, and all is counted") {
  const Expectations expect;
  const ThinnedHistory history = thinned_copy(steady_history(5000, "r"), expect, thin_often);
  CHECK(history.events().size() < 600);
  const Judgement judgement = judge_thinned(history, expect);
  CHECK(judgement.verdict == Verdict::pass);
  CHECK(judgement.measurements.at("readings-stored") == 5000);
  CHECK(judgement.measurements.at("peak-backlog") == 30);
}

TEST_CASE("what was let go can still be repeated, however its id is spelt") {
  const Expectations expect;
  History whole = steady_history(3000);
  const Field id = GENERATE(Field::text("id", "500"), Field::json("id", "5e2"));
  whole.push_back({whole.back().t, "cloud", "stored", {Field::text("source", "truck"), id}});
  const Judgement judgement = judge_thinned(thinned_copy(whole, expect, thin_often), expect);
  CHECK(judgement.verdict == Verdict::fail);
  CHECK(judgement.measurements.at("readings-duplicated") == 1);
}

TEST_CASE("what only a later event gives a meaning is kept") {
  History whole = steady_history(3000);
  const auto add = [&](double t, const char* kind, std::vector<Field> fields) {
    whole.push_back({from_seconds(t), "truck", kind, std::move(fields)});
  };
  const auto judged = [&] {
    std::ranges::stable_sort(whole, {}, &Event::t);
    const Expectations expect;
    const Judgement judgement = judge_thinned(thinned_copy(whole, expect, thin_often), expect);
    CHECK(every_part_of(judgement) == every_part_of(judge(whole, expect)));
    return judgement;
  };
  SECTION("a program that says it is not ready") {
    for (int n = 0; n < 10; ++n)
      add(200 + n, "program-status", {Field::json("ready", n == 5 ? "false" : "true")});
    CHECK(judged().verdict == Verdict::inconc);
  }
  SECTION("the neighbours of a reading that a slow program owes") {
    add(-890.25, "sampling-starts",
        {Field::text("program", "slow"), Field::integer("every", 1000)});
    // It was due at 109.75 s, and the outage's readings from 110 s on arrived.
    CHECK(judged().measurements.at("cache-held") == 19.5);
  }
  SECTION("the second slowest transaction, once the slowest turns out to be unfinished") {
    const auto step = [&](double t, int name, int n, int of) {
      add(t, "txn-step",
          {Field::text("source", "truck"), Field::integer("txn", name), Field::integer("n", n),
           Field::integer("of", of)});
    };
    const std::vector<int> seconds{1, 9, 5, 1, 1};
    for (int name = 0; name < 5; ++name) {
      step(200 + 20 * name, name, 1, 2);
      step(200 + 20 * name + seconds.at(name), name, 2, 2);
    }
    step(2900, 1, 3, 4);
    CHECK(judged().measurements.at("time-to-finish-transaction") == 5);
  }
}

TEST_CASE("what a property reads is kept") {
  const Expectations expect =
      parse_scenario({"s.yaml",
                      "process: {start: a, steps: {a: {outage: 1}}}\n"
                      "properties: {few: {count: {event: stored}, at-most: 2999}}"})
          .expect;
  const ThinnedHistory history = thinned_copy(steady_history(3000), expect, thin_often);
  CHECK(judge_thinned(history, expect).verdict == Verdict::fail);
}

TEST_CASE("a file is thinned as it is read, and a mistake in it keeps its place") {
  const Expectations expect;
  const TempDir folder;
  std::string text = "\ufeff";
  for (const Event& event : steady_history(3000)) {
    text += to_json_line(event);
    text.insert(text.size() - 1, "\r");
  }
  const ThinnedHistory history{folder.write("h.jsonl", text), expect, thin_often};
  CHECK(history.events().size() < 600);
  CHECK(judge_thinned(history, expect).measurements.at("readings-stored") == 3000);
  CHECK(history.at(6003)->kind == "end");
  const std::string wrong = folder.write("wrong.jsonl", text + R"({"t": 1, "event": "x"})");
  CHECK_THROWS_WITH((ThinnedHistory{wrong, expect, thin_often}), Catch::Contains(":6005:"));
}

}  // namespace
}  // namespace notspot::testing
