// Nothing that a file shows may vanish or change in silence.
#include "tests/importers/imported.h"

namespace notspot::testing {
namespace {

using Catch::Contains;

const std::string fenced_states =
    "```plantuml\n@startuml\n[*] --> Send\nSend --> Ack\n@enduml\n```\n";

TEST_CASE("every diagram of a Markdown file is a page, whatever its neighbours") {
  const std::string two_dot =
      "# Doc\n\n```dot\ndigraph { boot -> idle }\n```\n\n```dot\ndigraph { send -> ack }\n```\n";
  CHECK(imported(two_dot).arrows() == Texts{"boot>idle", "send>ack"});
  CHECK(imported(two_dot, {.page = "2"}).arrows() == Texts{"send>ack"});
  const std::string mixed =
      "# Doc\n\n```mermaid\nflowchart LR\n  boot --> idle\n```\n\n" + fenced_states;
  CHECK(imported(mixed).arrows() == Texts{"Send>Ack", "boot>idle", "start>Send"});
  CHECK(imported(mixed, {.page = "2"}).arrows() == Texts{"Send>Ack", "start>Send"});
  const Imported second =
      imported("# Doc\n\n```mermaid\nsequenceDiagram\n  a->>b: hi\n```\n\n" + fenced_states);
  CHECK(second.arrows() == Texts{"Send>Ack", "start>Send"});
  CHECK_THAT(second.warnings,
             Contains("d:4:1: warning: a Mermaid sequenceDiagram cannot be imported"));
}

TEST_CASE("a diagram is found in each kind of fence") {
  const std::string block = GENERATE(
      "~~~mermaid\ngraph LR\na --> b\n~~~\n", "````mermaid title=\"x\"\ngraph LR\na --> b\n````\n",
      "```{mermaid}\ngraph LR\na --> b\n```\n", "::: mermaid\ngraph LR\na --> b\n:::\n",
      "> ```mermaid\n> graph LR\n> a --> b\n> ```\n", "1. ```dot\n   digraph { a -> b }\n   ```\n",
      "<div class=\"mermaid\">\ngraph LR\na --> b\n</div>\n",
      "````{tab} One\n```dot\ndigraph { a -> b }\n```\n````\n",
      "~~~ {.graphviz}\ndigraph { a -> b }\n~~~\n",
      "```sh\n~~~\n```\n```\ndigraph { a -> b }\n```\n");
  INFO(block);
  CHECK(imported("Text.\n\n" + block + "\n" + fenced_states).arrows() ==
        Texts{"Send>Ack", "a>b", "start>Send"});
  CHECK(imported(fenced_states + "```mermaid\ngraph LR\na --> b\n").arrows().size() == 3);
}

TEST_CASE("a diagram that is not read gets a warning") {
  const std::string block = GENERATE("```d2\na -> b\n```\n", "```mermaid\nkanban\n  todo\n```\n",
                                     "    graph LR\n    a --> b\n", "```xml\n<scxml/>\n```\n",
                                     "@startmindmap\n* a\n@endmindmap\n");
  CHECK_THAT(imported(fenced_states + block).warnings, Contains("d:7:1: warning: this "));
  CHECK(imported(fenced_states + "```sh\nmake graph\n```\n").warnings.empty());
}

TEST_CASE("a quoted DOT label is plain text") {
  CHECK(imported(R"(digraph { idle -> send [label="t<a && n>3"] })").arrows() ==
        Texts{"idle>send:t<a && n>3"});
  CHECK(imported(R"(digraph { "<b>" -> x [label=<<b>t</b> &amp;lt; 3>]; x [label="<i> &amp; j"] })")
            .arrows() == Texts{"<b>><i> & j:t &lt; 3"});
}

TEST_CASE("what draw.io hides is left out, with a warning") {
  const Imported drawing = imported(R"(<mxfile><diagram name="p"><mxGraphModel><root>
<mxCell id="0"/><mxCell id="1" parent="0"/><mxCell id="old" value="Old draft" parent="0" visible="0"/>
<mxCell id="a" value="Read" vertex="1" parent="1"><mxGeometry x="0" y="0" width="80" height="40" as="geometry"/></mxCell>
<mxCell id="b" value="Send" vertex="1" parent="1"><mxGeometry x="200" y="0" width="80" height="40" as="geometry"/></mxCell>
<mxCell id="e" edge="1" source="a" target="b" parent="1"><mxGeometry relative="1" as="geometry"/></mxCell>
<mxCell id="c" value="Discard" vertex="1" parent="old"><mxGeometry x="200" y="100" width="80" height="40" as="geometry"/></mxCell>
<mxCell id="f" edge="1" source="a" target="c" parent="old"><mxGeometry relative="1" as="geometry"/></mxCell>
<mxCell id="g" edge="1" source="b" target="c" parent="1"/>
<object id="h" label="again"><mxCell edge="1" source="b" target="a" parent="1" visible="0"/></object>
</root></mxGraphModel></diagram></mxfile>)");
  CHECK(drawing.arrows() == Texts{"Read>Send"});
  CHECK_THAT(drawing.warnings,
             Contains("hidden layer 'Old draft'") && Contains("hidden arrow 'again'"));
}

TEST_CASE("devices that differ only in case get a warning") {
  CHECK_THAT(
      imported("from,to,outage,label,device,duration\ndock,freezer,0.2,go in,FORKLIFT,30\n"
               "freezer,ramp,0.9,full load,forklift,1200\nramp,park,0.75,way out,forklift,45.5\n")
          .warnings,
      Contains("'FORKLIFT' looks like 'forklift', but is another device"));
  CHECK_THAT(
      imported("flowchart LR\nsubgraph Van\na\nend\nsubgraph van\nb\nend\na --> b\n").warnings,
      Contains("'Van' looks like 'van'"));
}

TEST_CASE("an edge list's durations are not guessed in silence") {
  CHECK_THAT(imported("from,to,duration\na,b,1:30\n").warnings,
             Contains("taken for hours and minutes"));
  CHECK_THAT(import_error("from,to,duration (ticks)\na,b,2\n"), Contains("the unit 'ticks'"));
  CHECK(imported("from,to,duration (hrs)\na,b,2\n").step("a").duration == std::chrono::hours{2});
}

}  // namespace
}  // namespace notspot::testing
