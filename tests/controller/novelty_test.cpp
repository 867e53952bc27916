#include "controller/novelty.h"

#include <catch2/catch.hpp>

#include "base/system/files.h"
#include "controller/workers/sightings.h"
#include "history/network_events.h"
#include "results/record_json.h"
#include "results/result_folder.h"
#include "tests/controller/fake_executor.h"

namespace notspot::testing {
namespace {

// Every run prints one kind of line, and T2 another as well. T3 logs an event of its own.
FakeExecutor chatty_software() {
  return FakeExecutor{[](const Execution& execution, const EventSink& sink) {
    const std::string& test = execution.trial.test.id;
    std::filesystem::create_directories(execution.folder / "programs");
    write_file_atomically(
        execution.folder / "programs/device.sensor.stderr",
        "sent " + std::to_string(execution.seed) + "\n" + (test == "T2" ? "queue is full\n" : ""));
    for (const char* kind : {"SYN", "PUBLISH", "PUBLISH", "FIN"})
      execution.aside({{},
                       "",
                       std::string{events::packet_noted},
                       {Field::text("direction", "uplink"), Field::text("kind", kind),
                        Field::integer("bytes", 0), Field::json("delay", "0.5")}});
    if (test == "T3") sink({{}, "device", "panic"});
    emit_run(execution, sink);
  }};
}

std::vector<std::string> novelties_of(const Record& record, std::string_view kind) {
  std::vector<std::string> texts;
  for (const Sighting& novelty : record.novelties)
    if (novelty.kind == kind) texts.push_back(novelty.text);
  return texts;
}

TEST_CASE("a record keeps only what no earlier run did, whichever ran ahead") {
  using Texts = std::vector<std::string>;
  const FakeCampaign campaign;
  campaign.run(chatty_software(), {.strategy = "sequential", .jobs = GENERATE(1U, 3U)});
  const std::vector<Record> records = load_results(campaign.folder()).records;
  REQUIRE(records.size() == 3);
  CHECK(novelties_of(records[0], "line") == Texts{"device.sensor: sent #"});
  CHECK(novelties_of(records[0], "packets").size() == 4);
  CHECK(novelties_of(records[1], "line") == Texts{"device.sensor: queue is full"});
  CHECK(records[1].novelties.size() == 1);
  CHECK(novelties_of(records[2], "sequence") == Texts{"panic > stored"});
  CHECK(records[2].novelties.size() == 1);
}

TEST_CASE("rules see the packets and what was new") {
  const FakeCampaign campaign{R"(rules:
  - {select: 'tc/id = {log/new/line = "device.sensor: queue is full"}:log[last]/name', max-uses: 1}
  - select: 'tc/id = "T3" and log[last]/packets/window = 4 and not log[last]/packets/window = 3
             and log[last]/packets/packet[2]/kind = "PUBLISH" and not log[last]/new/*'
    max-uses: 1
  - {select: 'not (tc/id = {log}:log/name)', max-uses: 2})"};
  CHECK(plan_of(campaign.run(chatty_software())) == "T1 T2 T2 T3");
}

TEST_CASE("a miss is new only if it is nearer, and an imagined run leaves no trace") {
  Novelty novelty;
  const auto admitted = [&](int degree) {
    Record record{.novelties = {{"nearness", "online-notice", degree}}};
    novelty.admit(record);
    return record;
  };
  CHECK(admitted(5).novelties.size() == 1);
  CHECK(admitted(5).novelties.empty());
  novelty.forget(admitted(9));
  CHECK(admitted(4).novelties.empty());
  CHECK(admitted(6).novelties.size() == 1);
}

TEST_CASE("lines that differ only in numbers and ids are of one kind") {
  CHECK(kind_of_line("  12:00:07 client auto-3FA9-BEEF lost   after 3s\r") ==
        "#:#:# client auto-#-# lost after #");
  CHECK(kind_of_line(std::string(1000, 'x')).size() == 160);
}

}  // namespace
}  // namespace notspot::testing
