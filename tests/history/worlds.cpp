#include "tests/history/worlds.h"

#include <algorithm>
#include <initializer_list>
#include <optional>
#include <vector>

// Its loops go through time in random steps, and count nothing.
// NOLINTBEGIN(bugprone-float-loop-counter)
namespace notspot::testing {
namespace {

// All times are in seconds.
constexpr double world_within = 60;
constexpr double world_holds = 50;
constexpr double world_calm = 45;
constexpr double world_latency = 5;
constexpr double world_busy = 150;  // No outage or restart begins later.

class WorldDice {
 public:
  explicit WorldDice(Seed seed) : random_{seed} {}
  double between(double low, double high) { return low + (high - low) * random_.uniform(); }
  bool chance(double share) { return random_.uniform() < share; }
  int below(std::size_t bound) { return static_cast<int>(random_.below(bound)); }
  template <class T>
  T one_of(std::initializer_list<T> choices) {
    return choices.begin()[below(choices.size())];
  }

 private:
  Random random_;
};

struct WorldSpan {
  double from = 0;
  double to = 0;
  bool holds(double t) const { return from <= t && t < to; }
};

enum class Counting { unique, afresh, wrapping };

// Something to be sent, and what the far end logs if it arrives.
struct Parcel {
  std::string what;
  double made = 0;
  std::optional<Event> origin;
  Event arrival;
  bool may_repeat = false;
  bool may_be_planted = true;
};

class WorldDevice {
 public:
  WorldDevice(std::string name, WorldDice& dice, World& world, bool reuses)
      : name_{std::move(name)}, dice_{dice}, world_{world}, reuses_{reuses} {
    for (double t = dice.between(0, 60); t < world_busy;) {
      const double length = dice.chance(0.15) ? dice.between(51, 70) : dice.between(0.5, 49);
      outages_.push_back({t, t + length});
      unreachable_.push_back({t, t + length + dice.between(0, dice.one_of({1.0, 20.0}))});
      t += length + dice.between(1, dice.one_of({20.0, 200.0}));
    }
    for (double t = dice.between(2, 200); t < world_busy; t += dice.between(50, 200)) {
      stops_.push_back({t, t + dice.one_of({0.0, 0.5, 8.0})});
      unreachable_.push_back({t, stops_.back().to + dice.between(0, 1.5)});
    }
    std::ranges::sort(unreachable_, {}, &WorldSpan::from);
    slowest_ = dice.one_of({0.05, 0.5, 3.0});
  }

  double last_return() const { return outages_.back().to; }

  void plan(double end) {
    end_ = end;
    for (const auto& [from, to] : outages_) {
      log(at(from, name_, "link-down"));
      log(at(to, name_, "link-up"));
    }
    plan_readings();
    if (dice_.chance(0.5)) plan_commands();
    if (dice_.chance(0.4)) plan_settings();
    if (dice_.chance(0.4)) plan_transactions();
  }

  // Loses one thing, if it finds one whose loss a history could show.
  void plant() {
    const std::string what = dice_.one_of<const char*>(
        {"reading", "reading", "reading", "due reading", "command", "setting", "relapse", "step"});
    if (what == "relapse") return plant_relapse();
    std::vector<std::size_t> choices;
    for (std::size_t i = 0; i < parcels_.size(); ++i) {
      const Parcel& parcel = parcels_[i];
      // Nobody can tell a loss from a delay until a usual delay has passed.
      const double patience = what == "step" ? world_within / 2 + 5 : world_latency;
      if (parcel.what == (what == "due reading" ? "reading" : what) && parcel.may_be_planted &&
          parcel.made < end_ - patience - 0.01 && !in_long_outage(parcel.made) &&
          (what != "due reading" || amid_steady_sampling(i)))
        choices.push_back(i);
    }
    if (choices.empty()) return;
    victim_ = choices[dice_.below(choices.size())];
    if (what == "due reading") parcels_[*victim_].origin.reset();
    planted(what, parcels_[*victim_].made);
  }

  void play() {
    const bool forgets = dice_.chance(0.5);
    double queue = 0;
    for (std::size_t i = 0; i < parcels_.size(); ++i) {
      Parcel& parcel = parcels_[i];
      if (i > 0 && parcel.what != parcels_[i - 1].what) queue = 0;
      if (parcel.origin) log(*parcel.origin);
      if (i == victim_) continue;
      if (parcel.may_repeat && forgets && in_long_outage(parcel.made) && dice_.chance(0.7))
        continue;
      // What waited keeps its order. Live readings and commands may overtake each other.
      double t = reachable_from(parcel.made) + dice_.between(0.001, slowest_);
      if (!parcel.may_repeat || reachable_from(parcel.made) > parcel.made) t = std::max(t, queue);
      t = reachable_from(t);
      queue = std::max(queue, t + 0.002);
      parcel.arrival.t = from_seconds(t);
      log(parcel.arrival);
      if (!parcel.may_repeat || !world_.expect.duplicates_allowed) continue;
      const bool unacknowledged = reachable_from(t + 1) > t + 1;
      if (!dice_.chance(unacknowledged ? 0.7 : 0.05)) continue;
      parcel.arrival.t =
          from_seconds(reachable_from(t + (unacknowledged ? 1 : dice_.between(0, 30))));
      log(parcel.arrival);
    }
  }

 private:
  static Event at(double t, const std::string& device, const char* kind,
                  std::vector<Field> fields = {}) {
    return {from_seconds(t), device, kind, std::move(fields)};
  }

  void log(const Event& event) {
    if (event.t <= from_seconds(end_)) world_.history.push_back(event);
  }

  void planted(const std::string& what, double t) {
    world_.planted = what;
    // The other steps of a transaction may follow the lost one by some seconds.
    if (t + world_within + 10 > end_) world_.long_enough = false;
  }

  double reachable_from(double t) const {
    for (const WorldSpan& span : unreachable_)
      if (span.holds(t)) t = span.to;
    return t;
  }

  bool in_long_outage(double t) const {
    return std::ranges::any_of(outages_, [t](const WorldSpan& outage) {
      return outage.holds(t) && outage.to - outage.from > world_holds;
    });
  }

  int life_at(double t) const {
    return static_cast<int>(
        std::ranges::count_if(stops_, [t](const WorldSpan& stop) { return stop.from <= t; }));
  }

  // The readings on both sides were made under the same promise.
  bool amid_steady_sampling(std::size_t i) const {
    return promises_ && i > 0 && i + 1 < stretch_of_.size() &&
           stretch_of_[i - 1] == stretch_of_[i + 1];
  }

  Counting draw_counting(std::initializer_list<Counting> ways) {
    const Counting counting = reuses_ ? dice_.one_of(ways) : Counting::unique;
    if (counting == Counting::wrapping || (counting == Counting::afresh && !stops_.empty()))
      world_.unique_ids = false;
    return counting;
  }

  void plan_readings() {
    const Counting counting =
        draw_counting({Counting::afresh, Counting::afresh, Counting::wrapping});
    const int wrap = dice_.one_of({1, 4, 16});
    const int values = dice_.one_of({0, 0, 1, 3, 1'000'000});
    promises_ = dice_.chance(0.7);
    int count = 0;
    int stretch = 0;
    for (std::size_t life = 0; life <= stops_.size(); ++life) {
      const double dies = life < stops_.size() ? stops_[life].from : end_;
      if (counting == Counting::afresh) count = 0;
      for (double from = life == 0 ? 0 : stops_[life - 1].to; from < dies; ++stretch) {
        const double every = dice_.one_of({2.0, 5.0, 10.0});
        const double to = std::min(dies, from + dice_.between(20, 400));
        if (promises_)
          log(at(from, name_, "sampling-starts", {Field::json("every", std::to_string(every))}));
        // A loop that announces its old rate again keeps its beat.
        double due = from + dice_.between(0, every);
        if (every == every_ && from > 0 && life_at(from - 0.001) == life_at(from)) due = next_due_;
        for (; due + 0.05 < to; due += every) {
          const double t = std::max(from, due + dice_.between(0, 0.05));
          ++count;
          add_reading(t, counting == Counting::wrapping ? count % wrap : count, values);
          stretch_of_.push_back(stretch);
        }
        every_ = every;
        next_due_ = due;
        from = to;
      }
      if (life == stops_.size()) break;
      log(at(dies, name_, "restart"));
      if (promises_) log(at(dies, name_, "sampling-stops"));
      every_ = 0;
    }
  }

  void add_reading(double t, int id, int values) {
    std::vector<Field> fields{Field::integer("id", id)};
    if (values > 0) fields.push_back(Field::integer("value", dice_.below(values)));
    const Event made = at(t, name_, "produced", fields);
    fields.push_back(Field::text("source", name_));
    parcels_.push_back({"reading", t, made, at(0, "cloud", "stored", fields), true});
  }

  void plan_commands() {
    const Counting counting = draw_counting({Counting::unique, Counting::wrapping});
    int count = 0;
    for (double t = dice_.between(0, 30); t < end_; t += dice_.between(1, 50)) {
      ++count;
      const Field id = Field::integer("id", counting == Counting::wrapping ? count % 3 : count);
      parcels_.push_back({"command", t,
                          at(t, "cloud", "command-sent", {Field::text("to", name_), id}),
                          at(0, name_, "command-received", {id}), true});
    }
  }

  // Only the last change can be lost, since a later one replaces any other.
  void plan_settings() {
    for (double t = dice_.between(0, 30); t < std::min(end_, world_busy);
         t += dice_.between(1, 90)) {
      if (settings_++ > 0) parcels_.back().may_be_planted = false;
      const Field value = Field::integer("value", settings_);
      parcels_.push_back({"setting", t,
                          at(t, "cloud", "setting-changed", {Field::text("to", name_), value}),
                          at(0, name_, "setting-applied", {value})});
    }
  }

  void plant_relapse() {
    const double settled = std::max(last_return(), world_busy + 10) + 30;
    if (settings_ == 0 || settled > end_ - world_latency) return;
    const double t = dice_.between(settled, end_ - world_latency);
    log(at(t, name_, "setting-applied", {Field::integer("value", 0)}));
    planted("relapse", t);
  }

  void plan_transactions() {
    const Counting counting = draw_counting({Counting::unique, Counting::afresh});
    const int size = dice_.one_of({2, 3});
    int count = 0;
    int life = 0;
    for (double t = dice_.between(0, 30); t < end_; t += dice_.between(10, 60)) {
      if (life_at(t) > life && counting == Counting::afresh) count = 0;
      life = life_at(t);
      ++count;
      for (int n = 1; n <= size; ++n)
        parcels_.push_back(
            {.what = "step",
             .made = t + 2 * (n - 1),
             .arrival = at(0, "cloud", "txn-step",
                           {Field::text("source", name_), Field::integer("txn", count),
                            Field::integer("n", n), Field::integer("of", size)}),
             // A transaction of which nothing has taken effect yet cannot be seen.
             .may_be_planted = reachable_from(t + 2 * size + slowest_) + slowest_ < end_});
    }
  }

  std::string name_;
  WorldDice& dice_;
  World& world_;
  bool reuses_;
  std::vector<WorldSpan> outages_;
  std::vector<WorldSpan> stops_;
  std::vector<WorldSpan> unreachable_;
  double slowest_ = 0;
  double end_ = 0;
  bool promises_ = false;
  double every_ = 0;
  double next_due_ = 0;
  int settings_ = 0;
  std::vector<Parcel> parcels_;  // Each kind together and in order, the readings first.
  std::vector<int> stretch_of_;  // By reading: under which promise it was made.
  std::optional<std::size_t> victim_;
};

}  // namespace

World make_world(Seed seed) {
  WorldDice dice{derive_seed(seed, "world")};
  World world{.expect = {.cache_holds_for = from_seconds(world_holds),
                         .cache_delivered_within = from_seconds(world_within),
                         .duplicates_allowed = dice.chance(0.5),
                         .smooth_return_after = from_seconds(world_calm),
                         .smooth_return_latency = from_seconds(world_latency)}};
  const bool reuses = dice.chance(0.5);
  std::vector<WorldDevice> devices;
  double last_return = world_busy + 10;
  for (int i = dice.one_of({1, 1, 1, 2, 3}); i > 0; --i) {
    devices.emplace_back("device-" + std::to_string(i), dice, world, reuses);
    last_return = std::max(last_return, devices.back().last_return());
  }
  world.long_enough = dice.chance(0.8);
  const double end =
      last_return + (world.long_enough ? dice.between(85, 120) : dice.between(0, 60));
  for (WorldDevice& device : devices) device.plan(end);
  const int tries = dice.chance(0.5) ? 50 : 0;
  for (int i = 0; i < tries && world.planted.empty(); ++i)
    devices[dice.below(devices.size())].plant();
  for (WorldDevice& device : devices) device.play();
  world.history.push_back({from_seconds(end), "", "end"});
  std::ranges::stable_sort(world.history, {}, &Event::t);
  return world;
}

}  // namespace notspot::testing
// NOLINTEND(bugprone-float-loop-counter)
