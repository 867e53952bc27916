#include "tests/importers/imported.h"

namespace notspot::testing {
namespace {

using Catch::Contains;

Imported plantuml_imported(const std::string& body) {
  return imported("@startuml\n" + body + "\n@enduml\n");
}

TEST_CASE("DOT is read by its whole grammar") {
  const Imported got = imported(R"(/* a */ strict DiGraph "G" { // b
    rankdir=LR; node [outage=0.6]
    subgraph cluster_0 { label="Truck"; a [pos="10,20!"]; subgraph { rank=same; b } }
    node [outage=0]
    __start0 [shape=none label=""]; __start0 -> a
    a:n:ne -> {b; "c" + "\"d"} -> -1.5 [label=<<b>x</b> &amp; y>];
    a -> b; e [shape=record, label="{<p>left|right}"]; e -> -1.5 [dir=back]
    a -> e [style=invis] })");
  CHECK(got.arrows() == in_order({"a>b:x & y", "a>c\"d:x & y", "b>-1.5:x & y", "c\"d>-1.5:x & y",
                                  "-1.5>left right"}));
  CHECK(Texts{got.start(), got.device("b"), got.device("-1.5")} == Texts{"a", "Truck", "device"});
  CHECK(got.step("b").outage == 0.6);
  CHECK(got.step("-1.5").outage == 0);
  CHECK(got.step("a").layout == Position{10, -20});
  CHECK_THAT(got.warnings, Contains("the invisible edge 'a' -> 'e'"));

  CHECK(imported("graph { a -- b }").arrows() == Texts{"a>b", "b>a"});
  CHECK_THAT(import_error("digraph {\n a -> ; }"), Contains("d:2:7: error: expected a node"));
  CHECK_THAT(import_error("digraph " + std::string(9999, '{')), Contains("nested more than"));
}

TEST_CASE("a Mermaid flowchart is read with all its shapes and links") {
  const Imported got = imported(R"mmd(---
title: Cold chain
---
%%{init: {"theme": "dark"}}%%
graph TD;
  a([Begin]):::big --> b[("Disk (a) #quot;1#quot;")] & c{{Prepare}}; c-- two words -->d{Full?}
  subgraph truck [Truck]
    direction LR
    e[/In/] -. retry .-> f((("`**Done**`")))
  end
  d -->|yes| truck
  d ==> my-node>Flag] ~~~ a
  b <--> g@{ shape: fork, label: "Par, allel" }
  h["Cold<br/>room [outage=0.7]"]
  g --- h
  style a fill:#f9f,stroke:#333
  click a "page.html")mmd");
  CHECK(got.arrows() ==
        in_order({"Begin>Disk (a) \"1\"", "Begin>Prepare", "Prepare>Full?:two words",
                  "In>Done:retry", "Full?>In:yes", "Full?>Flag", "Disk (a) \"1\">Par, allel",
                  "Par, allel>Disk (a) \"1\"", "Par, allel>Cold room"}));
  CHECK(got.scenario.name == "Cold chain");
  CHECK(got.device("Done") == "Truck");
  CHECK(got.step("Cold room").outage == 0.7);
  CHECK_THAT(got.warnings, Contains("the guard 'yes'") && Contains("has no arrowhead") &&
                               Contains("forks into 2"));
}

TEST_CASE("Mermaid is found in Markdown, and its mistakes are pointed at") {
  CHECK(imported("# Title\n```sh\nls\n```\n```mermaid\nflowchart LR\na-->b\n```\n").arrows() ==
        Texts{"a>b"});
  CHECK(imported("Steps:\n```plantuml\n:a;\n:b;\n```\n").arrows() == Texts{"a>b"});
  CHECK_THAT(import_error("flowchart\n a -> b"), Contains("d:2:4: error: expected a link"));
  CHECK_THAT(import_error("flowchart\n subgraph x\n a"), Contains("has no 'end'"));
  CHECK_THAT(import_error("sequenceDiagram\n a->>b: hi"), Contains("cannot be imported"));
}

TEST_CASE("composite states are flattened alike in Mermaid and PlantUML") {
  const std::string body = R"(
    [*] --> Idle
    Idle --> Busy : go
    state "At work [outage=0.8]" as Busy {
      [*] --> Read
      Read --> Send
      Send --> [*] : sent
      note right of Send
        Idle --> Nowhere
      end note
    }
    Busy --> Pick
    Busy --> Idle : reset
    state Pick <<choice>>
    Pick --> [*] : empty
    Idle : entry / blink)";
  const Imported got =
      GENERATE(true, false) ? imported("stateDiagram-v2" + body) : plantuml_imported(body);
  CHECK(got.arrows() ==
        in_order({"start>Idle", "Idle>Read:go", "Read>Send", "Send>Pick:sent", "Read>Idle:reset",
                  "Send>Idle:reset", "Send>Idle:sent; reset", "Pick>end:empty"}));
  CHECK(got.step("Send").outage == 0.8);
  CHECK(got.step("Idle").outage == 0);
  CHECK_THAT(got.warnings, Contains("the guard 'empty'") && Contains("the action 'entry / blink'"));
}

TEST_CASE("PlantUML's regions, histories and arrows are read") {
  const Imported got = plantuml_imported(R"(skinparam state {
      BackgroundColor red
    }
    /' a --> b '/
    [*] -down-> On
    state On #pink {
      [*] -> A
      ||
      [*] -[#red,dashed]> B
    }
    Off <-left- A
    Off --> On[H] : **wake**\nup
    what is this)");
  CHECK(got.arrows() ==
        in_order({"start>A", "start>B", "A>Off", "Off>A:wake up", "Off>B:wake up"}));
  CHECK_THAT(got.warnings, Contains("'On' begins in 2 places at once") && Contains("history") &&
                               Contains("d:14:5: warning: this line was not understood"));
}

TEST_CASE("PlantUML's choices and loops become transitions") {
  CHECK(plantuml_imported("start\nif (a?) then (yes)\n:A;\nelseif (b (or c)?) then (b)\nstop\n"
                          "else (no)\n#red:C\nin two lines;\nendif\n-> on;\n:D;")
            .arrows() ==
        in_order({"start>a?", "a?>A:yes", "a?>b (or c)?", "b (or c)?>stop:b",
                  "b (or c)?>C in two lines:no", "A>D:on", "C in two lines>D:on"}));
  CHECK(plantuml_imported("repeat\n:A;\nif (bad?) then\nbreak\nendif\nbackward :B;\n"
                          "repeat while (more?) is (y) not (n)\n:C;")
            .arrows() ==
        in_order({"A>bad?", "bad?>C", "bad?>more?", "more?>B:y", "B>A", "more?>C:n"}));
  CHECK(plantuml_imported("while (w) is (y)\nswitch (s)\ncase (1)\n:A;\ncase (2)\n:B;\ndetach\n"
                          "endswitch\nendwhile (n)\nend")
            .arrows() == in_order({"w>s:y", "s>A:1", "s>B:2", "A>w", "w>end:n"}));
  CHECK(plantuml_imported("label top\n:A;\n(X)\ndetach\n(X)\n:B;\ngoto top").arrows() ==
        Texts{"A>X", "B>A", "X>B"});
}

TEST_CASE("PlantUML's swimlanes are devices, and its forks are named") {
  const Imported got = plantuml_imported(
      "|#red|Truck|\nstart\nfork\n:A [outage=0.7];\nfork again\n|c| Cloud\n:B;\nend fork");
  CHECK(got.arrows() == in_order({"start>fork", "fork>A", "fork>B", "A>join", "B>join"}));
  CHECK(Texts{got.device("A"), got.device("B")} == Texts{"Truck", "Cloud"});
  CHECK(got.step("A").outage == 0.7);
  CHECK_THAT(got.warnings, Contains("forks into 2") && Contains("joins 2"));
}

TEST_CASE("PlantUML's older activities are read, and other diagrams refused") {
  CHECK(plantuml_imported("(*) --> \"Boot up\" as B\nif \"ok?\" then\n-->[yes] Run\n--> (*)\nelse\n"
                          "->[no] B\nendif")
            .arrows() ==
        in_order({"start>Boot up", "Boot up>ok?", "ok?>Run:yes", "Run>end", "ok?>Boot up:no"}));
  CHECK_THAT(import_error("@startuml\nAlice -> Bob : hi\n@enduml"), Contains("cannot be imported"));
  CHECK_THAT(import_error("@startuml\nstart\n:A;\n"), Contains("never closed"));
  CHECK_THAT(import_error("@startuml\n:A;\nendif\n@enduml"),
             Contains("d:3:1: error: this belongs"));
}

TEST_CASE("a coloured PlantUML action may be a single word") {
  const Imported got =
      imported("@startuml\n:Load;\n#pink:Tunnel[outage=0.9];\n#red:Park;\n@enduml\n");
  CHECK(got.arrows() == Texts{"Load>Tunnel", "Tunnel>Park"});
  CHECK(got.step("Tunnel").outage == 0.9);
}

}  // namespace
}  // namespace notspot::testing
