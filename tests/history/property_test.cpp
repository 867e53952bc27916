// Random histories, judged by the checks and again tick by tick from the words of docs/checks.md.
#include <catch2/catch.hpp>

#include "base/random.h"
#include "history/history_file.h"
#include "tests/history/script.h"

namespace notspot::testing {
namespace {

// In seconds, and all different, so that a check that takes the wrong one is caught.
constexpr int notice_ticks = 4;
constexpr int holds_ticks = 9;
constexpr int delivered_ticks = 7;
constexpr int calm_ticks = 2;
constexpr int latency_ticks = 3;
constexpr int finish_ticks = 6;

Expectations short_limits() {
  using std::chrono::seconds;
  return {.offline_notice_within = seconds{notice_ticks},
          .cache_holds_for = seconds{holds_ticks},
          .cache_delivered_within = seconds{delivered_ticks},
          .ordered_transactions_within = seconds{finish_ticks},
          .smooth_return_after = seconds{calm_ticks},
          .smooth_return_latency = seconds{latency_ticks}};
}

// At most one event a second. It ends half a second after its last tick.
class RandomRun {
 public:
  explicit RandomRun(Seed seed) {
    Random random{seed};
    const int ticks = 10 + static_cast<int>(random.below(40));
    for (int t = 0; t < ticks; ++t) {
      down_.push_back(t > 0 && down_.back());
      shows_offline_.push_back(t > 0 && shows_offline_.back());
      if (const std::string event = draw(random, t); !event.empty())
        script_ += std::to_string(t) + " " + event + ";";
    }
    script_ += std::to_string(last()) + ".5 end";
  }

  const std::string& script() const { return script_; }

  std::map<Check, bool> failures() const {
    return {
        {Check::offline_notice, misses_notice()}, {Check::cache_holds, loses_cached()},
        {Check::cache_delivered, loses_cached()}, {Check::consistent_data, is_inconsistent()},
        {Check::atomic_transactions, tears()},    {Check::ordered_transactions, is_disordered()},
        {Check::smooth_return, is_slow()}};
  }

 private:
  struct Reading {
    int made = 0;
    std::vector<int> stored;
  };
  struct TransactionStep {
    int t = 0;
    std::size_t n = 0;
  };

  std::string draw(Random& random, int t) {
    const std::size_t kind = random.below(24);
    if (kind < 3) return (down_[t] = !down_[t]) ? "down" : "up";
    if (kind < 6) {
      tells_ = true;
      return (shows_offline_[t] = down_[t] != (random.below(8) == 0)) ? "offline" : "online";
    }
    if (kind < 9) {
      readings_.push_back({t});
      return "made " + std::to_string(readings_.size());
    }
    if (kind < 17 && !readings_.empty()) {
      const std::size_t id = random.below(readings_.size());
      if (!readings_[id].stored.empty() && random.below(20) > 0) return {};
      readings_[id].stored.push_back(t);
      return "kept " + std::to_string(id + 1);
    }
    if (kind < 20 || steps_.size() == 3) return {};
    steps_.push_back({t, random.below(8) == 0 ? 1 + random.below(3) : steps_.size() + 1});
    return "txn x " + std::to_string(steps_.back().n) + " 3";
  }

  int last() const { return static_cast<int>(down_.size()) - 1; }

  int ticks_up(int from, int to) const {
    return static_cast<int>(std::count(down_.begin() + from, down_.begin() + to, false));
  }

  // The first tick of the outage, or of the time online, that holds `t`.
  int since(int t) const {
    while (t > 0 && down_[t - 1] == down_[t]) --t;
    return t;
  }

  int length_of_stretch(int t) const {
    int end = t;
    while (end <= last() && down_[end] == down_[t]) ++end;
    return end - since(t);
  }

  // Whether the link has been up for long enough since `from`, and `arrival` is later or never.
  bool is_overdue(int from, std::optional<int> arrival) const {
    for (int t = from + delivered_ticks; t <= last(); ++t)
      if (ticks_up(t - delivered_ticks, t) == delivered_ticks) return !arrival || *arrival > t;
    return false;
  }

  bool is_lost(const Reading& reading) const {
    return is_overdue(reading.made,
                      reading.stored.empty() ? std::nullopt : std::optional{reading.stored[0]});
  }

  bool misses_notice() const {
    for (int t = 0; t <= last(); ++t)
      if (tells_ && down_[t] && t - since(t) == notice_ticks && !shows_offline_[t]) return true;
    return false;
  }

  bool loses_cached() const {
    return std::ranges::any_of(readings_, [&](const Reading& r) {
      return down_[r.made] && length_of_stretch(r.made) <= holds_ticks && is_lost(r);
    });
  }

  bool is_inconsistent() const {
    return std::ranges::any_of(readings_, [&](const Reading& r) {
      return r.stored.size() > 1 || (!down_[r.made] && is_lost(r));
    });
  }

  bool is_slow() const {
    return std::ranges::any_of(readings_, [&](const Reading& r) {
      const int due = r.made + latency_ticks;
      return since(r.made) > 0 && r.made - since(r.made) >= calm_ticks && due <= last() &&
             ticks_up(r.made, due) == latency_ticks && (r.stored.empty() || r.stored[0] > due);
    });
  }

  std::vector<TransactionStep> first_copies() const {
    std::vector<TransactionStep> first;
    for (const TransactionStep& step : steps_)
      if (std::ranges::find(first, step.n, &TransactionStep::n) == first.end())
        first.push_back(step);
    return first;
  }

  bool tears() const {
    if (first_copies().size() < steps_.size()) return true;
    for (std::size_t i = 0; i < steps_.size() && i < 2; ++i)
      if (is_overdue(steps_[i].t,
                     i + 1 < steps_.size() ? std::optional{steps_[i + 1].t} : std::nullopt))
        return true;
    return false;
  }

  bool is_disordered() const {
    for (const Reading& a : readings_)
      for (const Reading& b : readings_)
        if (a.made < b.made && down_[a.made] && since(a.made) == since(b.made) &&
            !a.stored.empty() && !b.stored.empty() && a.stored[0] > b.stored[0])
          return true;
    const std::vector<TransactionStep> steps = first_copies();
    if (steps.empty()) return false;
    // The last tick is half as long, which is enough to pass a whole number of seconds.
    const int end = steps.size() == 3 ? steps.back().t : last() + 1;
    return !std::ranges::is_sorted(steps, {}, &TransactionStep::n) ||
           ticks_up(steps[0].t, end) > finish_ticks;
  }

  std::string script_;
  std::vector<bool> down_;
  std::vector<bool> shows_offline_;
  bool tells_ = false;
  std::vector<Reading> readings_;
  std::vector<TransactionStep> steps_;
};

std::vector<Verdict> verdicts_of(const History& history) {
  std::vector<Verdict> verdicts;
  for (const Finding& finding : judge(history, short_limits()).findings)
    verdicts.push_back(finding.verdict);
  return verdicts;
}

TEST_CASE("the checks fail just those random runs that break their definitions") {
  std::map<Check, std::map<Verdict, int>> seen;
  for (Seed seed = 1; seed <= 2000; ++seed) {
    const RandomRun run{seed};
    const std::vector<Verdict> verdicts = verdicts_of(history_from(run.script()));
    for (const auto& [check, fails] : run.failures()) {
      const Verdict verdict = verdicts.at(static_cast<std::size_t>(check));
      INFO("seed " << seed << ", " << to_string(check) << ": " << run.script());
      REQUIRE((verdict == Verdict::fail) == fails);
      ++seen[check][verdict];
    }
  }
  for (auto& [check, counts] : seen) {
    INFO(to_string(check));
    CHECK(counts[Verdict::fail] >= 20);
    CHECK(counts[Verdict::pass] >= 20);
  }
}

TEST_CASE("no verdict depends on the clock's zero, on names, on unknown events or on a file") {
  for (Seed seed = 1; seed <= 300; ++seed) {
    const RandomRun run{seed};
    History history;
    // A peer is told whatever the user is, so that every check has something to judge.
    for (const Event& event : history_from(run.script())) {
      history.push_back(event);
      if (event.kind != events::told_user) continue;
      history.push_back({event.t, "phone", std::string{events::told_peer}, event.fields});
      history.back().fields.push_back(Field::text("about", "truck"));
    }
    std::string file;
    for (Event event : history) {
      event.t += std::chrono::microseconds{1'700'000'000'123'456};
      if (event.device == "truck") event.device = "冷库 \"7\"";
      for (Field& field : event.fields) {
        if (field.value == "truck") field.value = "冷库 \"7\"";
        if (field.name == "id") field.value = std::to_string(1000 - std::stoi(field.value));
      }
      file += to_json_line({event.t, event.device, "debug", event.fields}) + to_json_line(event);
    }
    INFO("seed " << seed << ": " << run.script());
    REQUIRE(verdicts_of(parse_history(file, "history")) == verdicts_of(history));
  }
}

}  // namespace
}  // namespace notspot::testing
