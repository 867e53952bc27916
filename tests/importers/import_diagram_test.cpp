#include "base/random.h"
#include "tests/importers/imported.h"

namespace notspot::testing {
namespace {

using Catch::Contains;

TEST_CASE("any text survives as a name, and alike names are told apart") {
  const Imported got = imported(R"dot(digraph {
    a [label="on"]; b [label="007"]; c [label="x -> y"]; d [label="冷库: #1, [a]"];
    e [label="wait"]; f [label="wait\n"]; g [label="wait (2)"];
    a -> b -> c -> d -> e -> f -> g })dot");
  CHECK(got.arrows() == in_order({"on>007", "007>x -> y", "x -> y>冷库: #1, [a]",
                                  "冷库: #1, [a]>wait", "wait>wait (3)", "wait (3)>wait (2)"}));
  CHECK(got.warnings.empty());
}

TEST_CASE("parallel transitions all stay, each with its own id") {
  const Process process =
      imported("digraph { a -> b [label=go]; a -> b [label=go]; a -> b; a -> b }").process();
  Texts ids;
  for (const Transition& way : process.transitions) ids.push_back(way.id);
  CHECK(ids == Texts{"go", "go (2)", "way 3", "way 4"});
}

TEST_CASE("outages and durations are read from labels") {
  const Imported got = imported(R"(digraph {
    a [label="Dock [outage=0]"]; b [label="Freezer\n[Outage: 70%, duration=2min 30s]"];
    c [label="[outage=0,25] Aisle"]; a -> b [label="enter [outage=0.9]"]; b -> c })");
  CHECK(got.step("Freezer").outage == 0.7);
  CHECK(got.step("Freezer").duration == std::chrono::seconds{150});
  CHECK(got.step("Aisle").outage == 0.25);
  CHECK(got.process().transitions[0].outage == 0.9);
  CHECK(got.process().transitions[0].label == "enter");
  CHECK(got.warnings.empty());
  CHECK(import_error("digraph {\n a [label=\"A [outage=70]\"] }") ==
        "d:2:2: error: 'outage' takes a probability from 0 to 1, not '70'\n"
        "  hint: for a percentage, write 70%");
}

TEST_CASE("the option --outage sets steps and lanes by pattern, and later ones win") {
  const std::string text = R"(digraph {
    subgraph cluster_truck { "cold 1" [outage=0.2]; "cold 2"; road }
    subgraph cluster_c { label=Cloud; store }
    "cold 1" -> "cold 2" -> road -> store })";
  const Imported got = imported(text, {.outages = {"TRUCK=60%", "cold*=0.9", "cold 2=0"}});
  CHECK(got.step("cold 1").outage == 0.9);
  CHECK(got.step("cold 2").outage == 0);
  CHECK(got.step("road").outage == 0.6);
  CHECK(got.step("store").outage == 0);
  CHECK(got.scenario.devices.size() == 2);
  CHECK_FALSE(got.scenario.devices[1].link);
  CHECK(imported(text, {.outages = {"truck=0.6"}}).step("cold 1").outage == 0.6);
  CHECK(imported(text, {.outages = {"store=0.6"}}).scenario.devices[1].link);
  CHECK(import_error(text, {.outages = {"truk=1"}}) ==
        "--outage: error: no step or lane is called 'truk'\n  hint: did you mean 'truck'?");
  CHECK_THAT(import_error(text, {.outages = {"truck"}}), Contains("gives no probability"));
}

TEST_CASE("a diagram with no end or several starts is written, with candidates") {
  const std::string text = R"(digraph { x -> b; s -> a -> b -> c -> b; a -> "p, q" -> "p, q" })";
  const Imported got = imported(text);
  CHECK(got.start() == "s");
  CHECK(got.candidates.starts == Texts{"s", "x"});
  CHECK(got.ends() == Texts{"b", "p, q"});
  CHECK_THAT(got.warnings, Contains("candidates for --start: 's', 'x'") &&
                               Contains("candidates for --ends: 'b', 'p, q'") &&
                               Contains("the start 's' does not lead to: 'x'"));

  const Imported chosen = imported(text, {.endpoints = {"s", "p, q,c"}});
  CHECK(chosen.ends() == Texts{"c", "p, q"});
  CHECK_THAT(chosen.warnings, !Contains("candidates"));
  CHECK_THAT(import_error(text, {.endpoints = {"x", "a"}}), Contains("none of the ends"));
  CHECK_THAT(import_error(text, {.endpoints = {"s", "c,nope"}}), Contains("unknown step 'nope'"));
}

TEST_CASE("every random graph imports whole, and guessed ends leave no step stranded") {
  Random random{7};
  const auto pick = [&] { return std::to_string(static_cast<int>(random.uniform() * 6)); };
  for (int round = 0; round < 40; ++round) {
    std::string text = "from,to\n";
    Texts arrows;
    for (int i = 0; i < 9; ++i) {
      const std::string from = pick(), to = pick();
      text.append(from).append(",").append(to).append("\n");
      arrows.push_back(from);
      arrows.back().append(">").append(to);
    }
    CAPTURE(text);
    const Imported got = imported(text);
    CHECK(got.arrows() == in_order(arrows));
    if (!got.candidates.ends.empty()) CHECK_THAT(got.warnings, !Contains("no end can be reached"));
  }
}

TEST_CASE("an edge list reads as a spreadsheet saved it") {
  const Imported got = imported(
      "Cold chain;;\nSource;Target;Outage (%);Device;Duration;Owner\n"
      "dock;freezer;;truck;30;me\nfreezer;park;92,5;truck;2min\npark;;10;cloud\n");
  CHECK(got.arrows() == Texts{"dock>freezer", "freezer>park"});
  CHECK(got.process().transitions[1].outage == 0.925);
  CHECK(got.step("park").outage == 0.1);
  CHECK(got.step("freezer").duration == std::chrono::minutes{2});
  CHECK(got.device("freezer") == "truck");
  CHECK(got.warnings == "d: warning: columns left out: 'Owner'\n");

  CHECK(imported("a,b,0.7\nb,c\n").process().transitions[0].outage == 0.7);
  CHECK_THAT(import_error("from,to\n,b\n"), Contains("d:2:1: error: this row names no step"));
  CHECK_THAT(import_error("Dear all, hello\nSee you, then\n"), Contains("in no format"));
}

TEST_CASE("a damaged file is imported or refused, and nothing worse") {
  const std::string whole = GENERATE(
      as<std::string>{},
      "digraph g { subgraph cluster_a { a [label=<<b>x</b>>] } a:p -> {b \"c\"} [dir=both] }",
      "flowchart LR\n subgraph s [T]\n a([x]) -- y --> b{z} & c@{ shape: diam }\n end\n b -->|l| s",
      "stateDiagram-v2\n state \"L\" as A {\n [*] --> b\n --\n [*] --> c\n }\n A --> [*] : x",
      "@startuml\n|L|\nstart\nrepeat :a;\nif (x) then (y)\nbreak\nendif\nbackward :b;\n"
      "repeat while (z)\nfork\n:c;\nend fork\n@enduml",
      R"({"models":[{"vertices":[{"id":"a"}],"edges":[{"sourceVertexId":"a","targetVertexId":"a"}]}]})");
  for (std::size_t cut = 0; cut < whole.size(); ++cut) {
    const std::string text = whole.substr(0, cut) + whole.substr(std::min(cut + 3, whole.size()));
    CAPTURE(text);
    CHECK_THAT(import_error(text), Catch::Equals("no error") || Catch::StartsWith("d:"));
  }
}

}  // namespace
}  // namespace notspot::testing
