#include <fmt/core.h>

#include "tests/importers/imported.h"

namespace notspot::testing {
namespace {

using Catch::Contains;

// Each element is "kind id", and is named after its id. Each flow is "a b".
std::string bpmn_parts(const Texts& elements, const Texts& flows) {
  std::string text;
  const auto word = [](const std::string& pair, bool second) {
    return second ? pair.substr(pair.find(' ') + 1) : pair.substr(0, pair.find(' '));
  };
  for (const std::string& e : elements)
    text += fmt::format(R"(<b:{0} id="{1}" name="{1}"/>)", word(e, false), word(e, true));
  for (const std::string& flow : flows) {
    text += fmt::format(R"(<b:sequenceFlow id="f" sourceRef="{}" targetRef="{}"/>)",
                        word(flow, false), word(flow, true));
  }
  return text;
}

Imported bpmn_imported(const std::string& content) {
  return imported("<b:definitions>" + content + "</b:definitions>");
}

TEST_CASE("pools and lanes become devices, joined by their messages") {
  const Imported got = bpmn_imported(
      R"(<b:collaboration><b:participant id="P" name="Truck [outage=0.7]" processRef="p"/>
           <b:participant id="Q" name="Depot" processRef="q"/>
           <b:messageFlow name="report" sourceRef="send" targetRef="got"/></b:collaboration>
         <b:process id="p">)" +
      bpmn_parts({"startEvent go", "sendTask send", "endEvent done"}, {"go send", "send done"}) +
      R"(</b:process><b:process id="q"><b:laneSet>
           <b:lane name="Desk"><b:flowNodeRef>got</b:flowNodeRef></b:lane><b:lane id="L" name="Store"/>
         </b:laneSet><b:task id="keep" name="keep"><b:extensionElements><c:properties>
           <c:property name="outage" value="0.3"/></c:properties></b:extensionElements></b:task>)" +
      bpmn_parts({"startEvent got"}, {"got keep"}) + R"(</b:process><i:BPMNDiagram>
         <i:BPMNShape bpmnElement="L"><d:Bounds x="0" y="0" width="500" height="100"/></i:BPMNShape>
         <i:BPMNShape bpmnElement="keep"><d:Bounds x="100" y="10" width="80" height="60"/></i:BPMNShape>
         </i:BPMNDiagram>)");
  CHECK(got.arrows() == Texts{"go>send", "got>keep", "send>done", "send>got:report"});
  CHECK(Texts{got.device("send"), got.device("got"), got.device("keep")} ==
        Texts{"Truck", "Desk", "Store"});
  CHECK(got.start() == "go");
  CHECK(got.step("send").outage == 0.7);
  CHECK(got.step("keep").outage == 0.3);
  CHECK(got.step("keep").layout == Position{140, 40});
  CHECK_THAT(got.warnings, Contains("is a message flow (report)"));
}

TEST_CASE("a sub-process is flattened, with its boundary events") {
  const Imported got = bpmn_imported(
      R"(<b:process><b:subProcess id="sub" name="sub">
           <b:endEvent id="bad" name="bad"><b:errorEventDefinition/></b:endEvent>)" +
      bpmn_parts({"startEvent in", "task a", "exclusiveGateway ok", "task b", "endEvent out"},
                 {"in a", "a ok", "ok b", "ok bad", "b out"}) +
      R"(</b:subProcess>
         <b:boundaryEvent id="caught" name="caught" attachedToRef="sub"><b:errorEventDefinition/></b:boundaryEvent>
         <b:boundaryEvent id="late" name="late" attachedToRef="sub" cancelActivity="false"><b:timerEventDefinition/></b:boundaryEvent>)" +
      bpmn_parts({"startEvent S", "endEvent E"}, {"S sub", "sub E", "caught E", "late E"}) +
      "</b:process>");
  CHECK(got.arrows() == in_order({"S>in", "in>a", "a>ok", "ok>b", "ok>bad", "b>out", "out>E",
                                  "bad>caught", "a>late", "b>late", "caught>E", "late>E"}));
  CHECK(got.ends() == Texts{"E"});
  CHECK_THAT(got.warnings, Contains("'late' does not interrupt"));
}

TEST_CASE("a called process stands wherever it is called, but not within itself") {
  const Imported got = bpmn_imported(
      R"(<b:process id="lib"><b:callActivity id="again" name="again" calledElement="lib"/>)" +
      bpmn_parts({"task t"}, {"t again"}) + R"(</b:process><b:process id="main">
         <b:callActivity id="one" calledElement="x:lib"/><b:callActivity id="two" calledElement="lib"/>)" +
      bpmn_parts({}, {"one two"}) + "</b:process>");
  CHECK(got.arrows() == in_order({"t>again", "again>t (2)", "t (2)>again (2)"}));
  CHECK_THAT(got.warnings, Contains("calls a process that it is part of"));
}

TEST_CASE("links join, and what a path cannot express in BPMN is named") {
  const Imported got = bpmn_imported(
      R"(<b:process>
         <b:intermediateThrowEvent id="jump" name="jump"><b:linkEventDefinition name="L"/></b:intermediateThrowEvent>
         <b:intermediateCatchEvent id="land" name="land"><b:linkEventDefinition name="L"/></b:intermediateCatchEvent>
         <b:endEvent id="e1"/><b:endEvent id="e2"/>
         <b:sequenceFlow sourceRef="land" targetRef="e1"><b:conditionExpression>n &gt; 3</b:conditionExpression></b:sequenceFlow>)" +
      bpmn_parts({"parallelGateway both", "task a"}, {"both jump", "both a", "a e2", "a gone"}) +
      "</b:process>");
  CHECK(got.arrows() == in_order({"both>jump", "both>a", "jump>land", "a>end after a",
                                  "land>end after land:[n > 3]"}));
  CHECK_THAT(got.warnings, Contains("'both' forks into 2 parallel branches") &&
                               Contains("the guard 'n > 3'") &&
                               Contains("the flow 'f' at 'a' was left out"));
}

}  // namespace
}  // namespace notspot::testing
