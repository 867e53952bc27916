#include <fmt/core.h>

#include "tests/importers/imported.h"

namespace notspot::testing {
namespace {

using Catch::Contains;

// A model with the one edge `from` -> `to`, which is its start.
std::string walker_model(const std::string& from, const std::string& to) {
  return fmt::format(R"({{"startElementId": "a", "vertices": [{{"id": "a", {}}}, {{"id": "b", {}}}],
                        "edges": [{{"id": "e", "sourceVertexId": "a", "targetVertexId": "b"}}]}})",
                     from, to);
}

std::string walker_file(const Texts& models) { return R"({"models": [)" + joined(models) + "]}"; }

TEST_CASE("a shared state is one step, neither a dead end nor an end") {
  const Imported got =
      imported(walker_file({walker_model(R"("name": "S")", R"("name": "H", "sharedState": "home")"),
                            R"({"vertices": [{"id": "a", "name": "H", "sharedState": "home"},
                        {"id": "b", "name": "Z", "properties": {"outage": 0.9, "x": 5, "y": -7}},
                        {"id": "c", "name": "E"}],
           "edges": [{"sourceVertexId": "a", "targetVertexId": "b"},
                     {"sourceVertexId": "b", "targetVertexId": "c"}]})"}));
  CHECK(got.arrows() == Texts{"H>Z", "S>H", "Z>E"});
  CHECK(got.start() == "S");
  CHECK(got.ends() == Texts{"E"});
  CHECK(got.step("Z").outage == 0.9);
  CHECK(got.step("Z").layout == Position{5, -7});
  CHECK(got.warnings.empty());
}

TEST_CASE("a state shared by three models never repeats, and its conflict is reported") {
  const std::string hub = R"("name": "H", "sharedState": "h")";
  const Imported got = imported(
      walker_file({walker_model(R"("name": "S")", hub + R"(, "properties": {"outage": 0.2})"),
                   walker_model(hub + R"(, "properties": {"outage": "80%"})", R"("name": "A")"),
                   walker_model(hub, R"("name": "B")")}));
  CHECK(got.arrows() == Texts{"H>A", "H>B", "S>H"});
  CHECK(got.step("H").outage == 0.8);
  CHECK_THAT(got.warnings, Contains("'h' (H) has conflicting outages, 0.2 and 0.8"));
}

TEST_CASE("each guard and action that is not translated is named, and so is what is blocked") {
  const Imported got = imported(R"({"models": [{"name": "M", "actions": ["n = size();"],
"startElementId": "e0", "vertices": [
{"id": "a", "name": "A", "actions": ["n++;"]},
{"id": "b", "name": "B"},
{"id": "c", "name": "C", "properties": {"blocked": true}}], "edges": [
{"id": "e0", "targetVertexId": "a"},
{"name": "go", "guard": "n > 1", "actions": ["n--;"], "sourceVertexId": "a", "targetVertexId": "b"},
{"name": "on", "sourceVertexId": "b", "targetVertexId": "c"},
{"name": "lost", "sourceVertexId": "b", "targetVertexId": "z"}]}]})");
  CHECK(got.arrows() == Texts{"A>B:[n > 1] / n--"});
  CHECK(got.process().transitions[0].id == "go");
  CHECK(got.process().unmodelled == Texts{"the guards of 'A -> B'"});
  CHECK(got.warnings ==
        "d:3:1: warning: 'A' has the action 'n = size()', which is not run\n"
        "d:3:1: warning: 'A' has the action 'n++', which is not run\n"
        "d:5:1: warning: 'C' is blocked, so it was left out with its edges\n"
        "d:7:1: warning: 'A' -> 'B' (go) has the guard 'n > 1', which is kept as a label and not "
        "evaluated\n"
        "d:7:1: warning: 'A' -> 'B' (go) has the action 'n--', which is kept as a label and not "
        "run\n"
        "d:9:1: warning: the edge 'lost' was left out: it is not attached to two vertices of its "
        "model\n");
  CHECK(imported("/* a \"licence */ " + walker_file({walker_model(R"("x": 1)", R"("x": 2)")}))
            .arrows() == Texts{"a>b"});
  CHECK_THAT(import_error("{\"models\": [\n{,}]}"),
             Contains("d:2:2: error: this is not valid JSON"));
  CHECK_THAT(import_error("{\"models\":" + std::string(9999, '[')), Contains("nested more than"));
}

TEST_CASE("guards and actions come along, and each model has variables of its own") {
  const Imported got = imported(R"({"models": [
{"actions": ["var n = 2", "n++; global.mode = '7'; list = []"], "startElementId": "a",
 "vertices": [{"id": "a", "name": "A", "actions": ["seen = true"]},
              {"id": "b", "name": "B", "sharedState": "b"}],
 "edges": [{"guard": "n > 1 && seen", "actions": ["log(n); n--;"], "sourceVertexId": "a",
            "targetVertexId": "b"}]},
{"actions": ["n = 9;"], "vertices": [{"id": "b", "sharedState": "b"}, {"id": "c", "name": "C"}],
 "edges": [{"guard": "n == 9 && global.mode != ''", "sourceVertexId": "b", "targetVertexId": "c"}]}
]})");
  Texts variables;
  for (const guards::Variable& variable : got.process().variables)
    variables.push_back(variable.name + "=" + guards::to_string(variable.initial));
  CHECK(variables == Texts{"n=3", "mode=\"7\"", "n_2=9", "seen=false"});
  CHECK(got.step("A").set->text == "seen = true");
  CHECK(got.process().transitions[0].when->text == "n > 1 && seen");
  CHECK(got.process().transitions[0].set->text == "n--");
  CHECK(got.process().transitions[1].when->text == "n_2 == 9 && mode != ''");
  CHECK(got.process().unmodelled.empty());
  CHECK_THAT(got.warnings, Contains("the action 'list = []'") && Contains("the action 'log(n)'"));
}

std::string yed_node(const std::string& id, const std::string& label, int y = 0) {
  return fmt::format(R"(<node id="{}"><data key="g"><y:ShapeNode>
      <y:Geometry x="10" y="{}" width="40" height="20"/><y:NodeLabel>{}</y:NodeLabel>
      </y:ShapeNode></data></node>)",
                     id, y, label);
}

std::string yed_edge(const std::string& from, const std::string& to, const std::string& label) {
  return fmt::format(R"(<edge source="{}" target="{}"><data key="g"><y:PolyLineEdge>
      <y:EdgeLabel>{}</y:EdgeLabel></y:PolyLineEdge></data></edge>)",
                     from, to, label);
}

TEST_CASE("yEd labels are read with GraphWalker's keywords") {
  const Imported got = imported(
      "<graphml><graph>" + yed_node("0", "Start") + yed_node("1", "v_A\nSHARED:x\nINIT:n=0;") +
      yed_node("2", "v_A2 SHARED: x") + yed_node("3", "v_B [outage=0.7]") +
      yed_node("4", "v_C\nBLOCKED") + yed_edge("0", "1", "e_Go") + yed_edge("3", "4", "e_On") +
      yed_edge("2", "3", "e_Buy[a[0] &gt; 1]/n=n/2;\nweight=0.3") + "</graph></graphml>");
  CHECK(got.arrows() == Texts{"Start>v_A", "v_A>v_B:[a[0] > 1]"});
  CHECK(got.process().variables.at(0).name == "n");
  CHECK(got.process().transitions.at(1).set->text == "n=n/2");
  CHECK(got.step("v_B").outage == 0.7);
  CHECK(got.step("v_B").layout == Position{30, 10});
  CHECK_THAT(got.warnings, Contains("the guard 'a[0] > 1'") && Contains("'v_C' is blocked") &&
                               Contains("weight=0.3"));
}

TEST_CASE("GraphML has properties, groups and swimlanes") {
  const Imported got = imported(R"(<graphml>
    <key id="p" for="node" attr.name="outage"/><key id="n" for="node" attr.name="label"/>
    <graph edgedefault="directed">
      <node id="g"><data key="n">Gateway</data><data key="p">0.6</data>
        <graph><node id="a"/><node id="b"><data key="p">0</data></node></graph></node>
      <node id="t"><data key="g"><y:TableNode><y:Geometry x="0" y="0" width="99" height="230"/>
        <y:NodeLabel>Site</y:NodeLabel>
        <y:NodeLabel>Top<y:ModelParameter><y:RowNodeLabelModelParameter id="row_0"/></y:ModelParameter></y:NodeLabel>
        <y:NodeLabel>Low<y:ModelParameter><y:RowNodeLabelModelParameter id="row_1"/></y:ModelParameter></y:NodeLabel>
        <y:Table><y:Insets top="30"/><y:Rows><y:Row id="row_0" height="100"/>
          <y:Row id="row_1" height="100"/></y:Rows></y:Table></y:TableNode></data>
        <graph>)" + yed_node("c", "C", 100) +
                                yed_node("d", "D", 140) + R"(</graph></node>
      <edge source="a" target="b"/><edge source="g" target="c"/><edge source="c" target="d"/>
    </graph></graphml>)");
  CHECK(got.arrows() == Texts{"C>D", "a>b", "b>C"});
  CHECK(Texts{got.device("a"), got.device("C"), got.device("D")} == Texts{"Gateway", "Top", "Low"});
  CHECK(got.step("a").outage == 0.6);
  CHECK(got.step("b").outage == 0);
}

TEST_CASE("XML entities are neither fetched nor expanded") {
  const Imported got = imported(R"(<?xml version="1.0"?>
    <!DOCTYPE graphml [<!ENTITY a "ha"><!ENTITY b "&a;&a;&a;"><!ENTITY c SYSTEM "other.txt">]>
    <graphml><graph>)" + yed_node("0", "&b;") +
                                yed_node("1", "&c; &amp; &#xe9;") + yed_edge("0", "1", "") +
                                "</graph></graphml>");
  CHECK(got.arrows() == Texts{"&b;>&c; & é"});
  CHECK_THAT(got.warnings, Contains("entities, which are not expanded or fetched"));
  CHECK_THAT(import_error("<graphml>\n<graph></graphml>"), Contains("d:2:") && Contains("XML"));
}

TEST_CASE("a blocked edge is left out even where nothing else shows GraphWalker's syntax") {
  const Imported got = imported(R"(<graphml><key id="l" for="edge" attr.name="label"/>
    <graph edgedefault="directed"><node id="a"/><node id="b"/><edge source="a" target="b"/>
    <edge source="b" target="a"><data key="l">back
BLOCKED</data></edge></graph></graphml>)");
  CHECK(got.arrows() == Texts{"a>b"});
  CHECK_THAT(got.warnings, Catch::Contains("blocked"));
}

}  // namespace
}  // namespace notspot::testing
