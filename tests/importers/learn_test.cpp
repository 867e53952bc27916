#include "importers/learn/learn.h"

#include <fmt/core.h>

#include <cmath>

#include "base/random.h"
#include "history/history_file.h"
#include "importers/learn/update.h"
#include "importers/learn/zone_changes.h"
#include "tests/importers/imported.h"

namespace notspot::testing {
namespace {

using Catch::Contains;
using namespace std::chrono_literals;

FieldData logged(const std::string& rows) {
  FieldData data;
  read_event_log("trip,time,step,online\n" + rows, "log.csv", data);
  return data;
}

// Each trip is such as "a+ b- c+": a row every 10 s, online at a plus.
FieldData logged_trips(const Texts& trips, int times = 1) {
  std::string rows;
  int number = 0;
  for (int round = 0; round < times; ++round) {
    for (const std::string& trip : trips) {
      ++number;
      for (std::size_t at = 0; at < trip.size(); at += 3)
        rows += fmt::format("{},{},{},{}\n", number, at / 3 * 10, trip[at], trip[at + 1] == '+');
    }
  }
  return logged(rows);
}

TEST_CASE("a log's rows hold until the next, in whatever order they come") {
  FieldData data = logged(
      "1,0,dock,1\n2,100,dock,yes\n1,40,cold,1\n1,10,cold,0\n1,50,park,0\n"
      "2,130,cold,FALSE\n2,140,cold,\n2,190,park,1\n3,0,dock,1\n3,1000,park,1\n");
  const LearnedModel model = learn_model(data);
  REQUIRE(model.steps.size() == 3);
  const LearnedStep &dock = model.steps[0], &cold = model.steps[1], &park = model.steps[2];
  CHECK(dock.duration == 30s);  // Of 10, 30 and 1000.
  CHECK(cold.duration == 50s);  // Of 40 and 60.
  CHECK_FALSE(park.duration);
  CHECK(cold.outage->share == 0.8);  // 30 + 10 s, of the 40 + 10 s whose state is known.
  CHECK(park.outage->share == 0.333);
  CHECK(std::vector{cold.visits, cold.samples, dock.starts, park.ends} ==
        std::vector<std::size_t>{2, 3, 3, 3});
  CHECK(model.transitions.size() == 3);
  CHECK(model.transitions[0].count == 2);
  REQUIRE(data.warnings.size() == 1);
  CHECK(data.warnings[0].where.line == 5);
}

TEST_CASE("likely slips in a log are pointed out") {
  const FieldData data = logged("1,0,Caf\u00e9,1\n1,1,cafe\u0301.,1\n1,2,cafe,1\n");
  REQUIRE(data.warnings.size() == 1);
  CHECK_THAT(data.warnings[0].message, Contains("looks like 'Caf\u00e9'"));

  FieldData cut = logged_trips({"s+ a+ e+", "s+ a+ e+", "s+ a+"});
  warn_of_stops(learn_model(cut), cut.warnings);
  CHECK(cut.warnings.at(0).message == "trips seldom stop at these ends: 'a' (1 of 3 visits)");
}

// Each trip as its visits, such as "dock 30, freezer 120, park".
std::string visits_in(const std::string& text, TableOptions options = {},
                      std::string* warnings = nullptr) {
  FieldData data{.table = std::move(options)};
  read_event_log(text, "log.csv", data);
  Texts trips;
  for (const Trip& trip : data.trips) {
    Texts visits;
    for (const SeenVisit& visit : trip.visits)
      visits.push_back(visit.step + (visit.duration ? " " + format_seconds(*visit.duration) : ""));
    trips.push_back(joined(visits));
  }
  if (!warnings) CHECK(data.warnings.empty());
  for (const Diagnostic& warning : data.warnings)
    if (warnings) *warnings += to_string(warning, "warning");
  return joined(trips, "; ");
}

TEST_CASE("a log's days count, in a column of their own or from midnight") {
  const std::string head = "trip,date,time,step,online\n";
  CHECK(visits_in(head + "1,2024-03-21,23:59:00,dock,1\n1,2024-03-21,23:59:30,freezer,0\n"
                         "1,2024-03-22,00:01:30,park,1\n") == "dock 30, freezer 120, park");
  CHECK(visits_in(head + "1,2024-03-21,08:00:00,dock,1\n1,2024-03-21,08:00:30,freezer,0\n"
                         "1,2024-03-22,08:02:30,park,1\n") == "dock 30, freezer 86520, park");
  CHECK(visits_in(head + "1,2025-03-01,23:59:00,dock,1\n1,2025-03-01,23:59:30,tunnel,0\n"
                         "1,2025-03-02,00:01:00,yard,1\n") == "dock 30, tunnel 90, yard");
  CHECK(visits_in("trip,time,step,online\n1,23:59:00,a,1\n2,22:00:00,a,1\n1,00:01:00,b,1\n"
                  "2,22:00:05,b,1\n") == "a 120, b; a 5, b");
  // Neither the order of day and month nor the day itself matters within one day.
  CHECK(visits_in(head + "1,03/04/2024,08:00:00,a,1\n1,03/04/2024,08:00:09,b,1\n"
                         "2,05/04/2024,09:00:00,a,1\n2,05/04/2024,09:00:07,b,1\n") ==
        "a 9, b; a 7, b");
  CHECK(visits_in(head + "1,2024-03-21,0,a,1\n1,2024-03-21,9,b,1\n2,2024-03-22,0,a,1\n") ==
        "a 9, b; a");
}

TEST_CASE("a log has its newest row first only if no trip goes forwards") {
  const std::string back =
      "trip,time,step,online\n1,1711029909,c,1\n1,1711029900,b,1\n1,1711029900,a,1\n";
  CHECK(visits_in(back) == "a 0, b 9, c");
  std::string warnings;
  CHECK(visits_in(back + "2,1711029900,a,1\n2,1711029901,b,1\n", {}, &warnings) ==
        "b 0, a 9, c; a 1, b");
  CHECK_THAT(warnings, Contains("sorted"));
}

TEST_CASE("a row with an end of its own lasts until then") {
  CHECK(visits_in("case,activity,start,end,status\n1,a,0,20,OK\n1,b,30,45,No service\n") ==
        "a 20, b 15");
  std::string warnings;
  const std::string text = "trip,time,step,online,duration\n1,0,a,1,20\n1,30,b,1,15\n";
  CHECK(visits_in(text, {}, &warnings) == "a 30, b");
  CHECK_THAT(warnings, Contains("'duration' was left out"));
  CHECK(visits_in(text, {.columns = {{ColumnRole::duration, {"duration"}}}}) == "a 20, b 15");
}

TEST_CASE("devices that number their trips alike make trips of their own") {
  const std::string text =
      "trip,time,step,online,vehicle\n1,0,a,1,x\n1,5,a,1,y\n1,10,b,1,x\n1,25,b,1,y\n";
  std::string warnings;
  CHECK(visits_in(text, {}, &warnings) == "a 10, b; a 20, b");
  CHECK_THAT(warnings, Contains("column 'vehicle'"));
  CHECK(visits_in(text, {.device = Located<std::string>{"y"}}) == "a 20, b");
  CHECK(visits_in("trip,time,step,online,device\n1,0,a,1,x\n1,5,b,1,x\n1,9,c,1,y\n1,10,d,1,y\n") ==
        "a 5, b 4, c 1, d");
}

TEST_CASE("a bad log is refused at its place") {
  CHECK_THAT(error_from([] { logged("1,0,a,maybe\n"); }),
             Contains("log.csv:2:7: error: 'maybe' is not a state"));
  CHECK_THAT(error_from([] { logged("1,noon,a,1\n"); }), Contains("'noon' is not a time"));
  CHECK_THAT(error_from([] { logged("1,0,,1\n"); }), Contains("'step' is empty"));
  FieldData none = logged("");
  CHECK_THAT(error_from([&] { learn_model(none); }), Contains("nothing to learn from"));
}

TEST_CASE("a history's waits, and other devices' outages, are no part of a step") {
  const Trip trip =
      *trip_of(parse_history(R"({"t":0,"device":"x","event":"step","name":"a","duration":10}
{"t":2,"device":"y","event":"link-down"}
{"t":6,"device":"x","event":"link-down"}
{"t":90,"device":"x","event":"step","name":"a"}
{"t":95,"device":"x","event":"link-up"}
{"t":110,"event":"wait"}
{"t":200,"device":"y","event":"step","name":"b","at":[3,4]}
{"t":207,"device":"y","event":"produced","id":"1"})",
                             "h"));
  REQUIRE(trip.visits.size() == 3);
  CHECK(std::vector{*trip.visits[0].duration, trip.visits[0].offline, *trip.visits[1].duration,
                    trip.visits[1].offline,
                    trip.visits[2].offline} == std::vector<Duration>{10s, 4s, 20s, 5s, 7s});
  CHECK(trip.visits[2].at == Position{3, 4});
  CHECK_FALSE(trip.visits[2].duration);
  CHECK_FALSE(trip.finished);
}

TEST_CASE("the interval of an outage holds the truth about 95 times in 100") {
  const double truth = GENERATE(0.1, 0.5, 0.9);
  // A visit is 1 draw, so all or nothing, or the mean of 10.
  const int draws = GENERATE(1, 10);
  Random random{11};
  int held = 0;
  double width = 0;
  for (int round = 0; round < 400; ++round) {
    std::vector<SeenVisit> seen(25, {.watched = draws * 1s});
    Visits visits;
    for (SeenVisit& visit : seen) {
      for (int i = 0; i < draws; ++i) visit.offline += random.uniform() < truth ? 1s : 0s;
      visits.push_back(&visit);
    }
    const OutageEstimate estimate = *estimate_outage(visits);
    held += estimate.low <= truth && truth <= estimate.high ? 1 : 0;
    width += (estimate.high - estimate.low) / 400;
  }
  CHECK(held >= 368);
  CHECK(width < 1.3 * 2 * 1.96 * std::sqrt(truth * (1 - truth) / (25 * draws)));
}

TEST_CASE("a way in gets its own outage only on clear evidence") {
  const Texts trips{"s+ a+ z- e+", "s+ z+ e+"};
  FieldData few = logged_trips(trips, 3), many = logged_trips(trips, 20);
  const LearnedModel unsure = learn_model(few), sure = learn_model(many);
  CHECK(unsure.steps[2].outage->share == 0.5);
  CHECK_FALSE(unsure.transitions[1].outage);
  CHECK(sure.steps[2].outage->share == 0);
  CHECK(sure.transitions[1].outage->share == 1);

  std::vector<Diagnostic> doubts;
  warn_of_doubts(sure, 0.5, doubts);
  CHECK(doubts.empty());
  warn_of_doubts(unsure, 0.5, doubts);
  CHECK_THAT(doubts.at(0).message, Contains("'z'"));
}

std::string updated(const Scenario& scenario, FieldData data) {
  const LearnedModel model = learn_model(data, raised_transitions(scenario.process));
  return update_scenario(scenario, model, data.warnings).text;
}

TEST_CASE("an update changes figures, adds what is new, and keeps the rest") {
  const Scenario before = scenario_from(R"(# Ours.
process:
  start: s
  steps:
    s: {duration: 10s}
    a:
      outage: 90%  # A guess.
      duration: 1min
    b: {outage: 0.1, at: [1, 2]}
    u: {outage: 0.7}
    e: {}
  transitions:
    - s -> a -> b -> e
    - s -> u -> e
recover: 1min
)");
  const std::string text = updated(before, logged_trips({"s+ a+ a+ b- e+ n+"}));
  CHECK(text == R"(# Ours.
process:
  start: s
  steps:
    s: {duration: 10s}
    a:
      outage: 0  # A guess.
      duration: 20s
    b: {outage: 1, at: [1, 2], duration: 10s}
    u: {outage: 0.7}
    e: {duration: 10s}
    n: {outage: 0}  # seen: 1 visit, 1 sample; outage 0 to 0.793
  transitions:
    - s -> a -> b -> e
    - s -> u -> e
    - e -> n  # seen: 1 time
  ends: [e, n]
recover: 1min
)");
  const std::vector<ZoneChange> changes = zone_changes(before, scenario_from(text));
  REQUIRE(changes.size() == 2);
  CHECK((changes[0].kind() == "new" && changes[0].after == Texts{"b"}));
  CHECK((changes[1].kind() == "gone" && changes[1].before == Texts{"a"}));
  CHECK(updated(scenario_from(text), logged_trips({"s+ a+ a+ b- e+ n+"})) == text);
  CHECK_THAT(updated(scenario_from(text), logged_trips({"s+ a+ a+ b- e+ n+"}, 2)),
             Contains("- e -> n  # seen: 2 times\n"));
  CHECK_THAT(error_from([&] { updated(before, logged_trips({"x+ y+"})); }),
             Contains("none of the scenario's steps"));
}

TEST_CASE("an update cuts a transition out of its chain to give it an outage") {
  const Scenario before = scenario_from(
      "process:\n  start: s\n  steps: {s: {}, a: {}, z: {}, e: {}}\n"
      "  transitions: [s -> a -> z -> e, s -> z]\n");
  const Imported after{
      scenario_from(updated(before, logged_trips({"s+ a+ z- e+", "s+ z+ e+"}, 20)))};
  CHECK(after.arrows() == Texts{"a>z", "s>a", "s>z", "z>e"});
  CHECK(after.process().transitions[1].outage == 1);
  // Once it is known to be worse, even a little data goes to it and not to its step.
  const Imported again{
      scenario_from(updated(after.scenario, logged_trips({"s+ a+ z- z- z- z+ e+", "s+ z+ e+"})))};
  CHECK(again.process().transitions[1].outage == 0.75);
  CHECK(again.step("z").outage == 0);
}

}  // namespace
}  // namespace notspot::testing
