#include "tests/importers/imported.h"

namespace notspot::testing {
namespace {

using Catch::Contains;

Texts nested_states(const std::string& inner, const std::string& outer = "lost") {
  return imported(
             "@startuml\n[*] --> Running\nstate Running {\n  [*] --> Idle\n  Idle --> Sending : "
             "tick\n  " +
             inner + "\n}\nRunning --> Offline : " + outer + "\n@enduml\n")
      .arrows();
}

TEST_CASE("in nested states the inner transition wins") {
  CHECK(nested_states("Sending --> Buffering : lost") ==
        Texts{"Buffering>Offline:lost", "Idle>Offline:lost", "Idle>Sending:tick",
              "Sending>Buffering:lost", "start>Idle"});
  const auto leaves = [](const std::string& inner, const std::string& outer = "lost") {
    return std::ranges::count(nested_states(inner, outer), "Sending>Offline:" + outer) == 1;
  };
  CHECK_FALSE(leaves("Sending --> Buffering : lost / keep()", "lost [late]"));
  CHECK_FALSE(leaves("Sending --> Buffering : full, lost"));
  CHECK_FALSE(leaves("Sending : lost / count()"));
  CHECK_FALSE(leaves("Sending --> Idle : lost [n > 1]\nSending --> Buffering : lost [else]"));
  CHECK(leaves("Sending --> Buffering : lost [room]"));
  CHECK(leaves("Sending --> Buffering : lost", "lost, closed"));
  CHECK(leaves("Sending --> Buffering : after 5s", "after 5s"));
  CHECK(leaves("Sending --> Buffering : I/O done", "I/O error"));
}

TEST_CASE("a state in between takes an event for all that it holds") {
  CHECK(imported("stateDiagram-v2\n[*] --> A\nstate A {\n[*] --> B\nstate B {\n[*] --> c\n}\nB --> "
                 "d : go\n}\nA --> e : go\n")
            .arrows() == Texts{"c>d:go", "d>e:go", "start>c"});
}

std::string scxml(const std::string& states, const std::string& attributes = {}) {
  return R"(<scxml xmlns="http://www.w3.org/2005/07/scxml" version="1.0" )" + attributes + ">\n" +
         states + "</scxml>\n";
}

TEST_CASE("a machine of two states is the same in SCXML and in XState") {
  const Imported a = imported(scxml(R"(<state id="off"><transition event="up" target="on"/></state>
<state id="on"><transition event="down" target="off"/></state>)",
                                    R"(initial="off")"));
  const Imported b = imported(
      R"({"id":"m","initial":"off","states":{"off":{"on":{"UP":"on"}},"on":{"on":{"DOWN":"off"}}}})");
  CHECK(a.arrows() == Texts{"off>on:up", "on>off:down"});
  CHECK(b.arrows() == Texts{"off>on:UP", "on>off:DOWN"});
  for (const Imported* machine : {&a, &b}) {
    CHECK(machine->process().steps.size() == 2);
    CHECK(machine->start() == "off");
  }
}

TEST_CASE("SCXML's nesting, completion and prefixes of events") {
  const Imported machine = imported(scxml(R"(<state id="link">
  <initial><transition target="dial"/></initial>
  <transition event="net.lost" target="away"/>
  <transition event="done.state.link" target="end"/>
  <state id="send" outage="0.9">
    <transition event="net" target="check"/>
    <transition event="ack" target="sent"><assign location="n" expr="0"/></transition>
  </state>
  <state id="dial"><transition event="up" target="send"/><transition event="net.*" cond="n &lt; 3" target="dial"/></state>
  <state id="check"><transition target="dial"/></state>
  <final id="sent"/>
  <history id="h"><transition target="send"/></history>
</state>
<state id="away"><transition event="up" target="h"/><transition event="up" target="end"/></state>
<final id="end"/>)"));
  CHECK(machine.arrows() == Texts{"away>send:up", "check>dial", "dial>away:net.lost",
                                  "dial>dial:net.* [n < 3]", "dial>send:up", "send>check:net",
                                  "send>sent:ack / n = 0", "sent>end:done.state.link"});
  CHECK(machine.start() == "dial");
  CHECK(machine.ends() == Texts{"end"});
  CHECK(machine.step("send").outage == 0.9);
  CHECK_THAT(machine.warnings, Contains("d:10:") && Contains("guard 'n < 3'") &&
                                   Contains("history") &&
                                   Contains("an earlier one is always taken"));
}

TEST_CASE("XState's targets, timers, actors and forbidden events") {
  const Imported machine =
      imported(R"({"id": "m", "initial": "up", "on": {"OFF": ".off"}, "states": {
  "up": {"initial": "idle", "onDone": "off", "on": {"LOST": "down.idle"}, "states": {
    "idle": {"after": {"500": "send"}, "on": {"LOST": null}},
    "send": {"id": "tx", "meta": {"outage": "80%"}, "on": {"OFF": {"actions": "note"}},
             "invoke": {"src": "post", "onDone": "sent", "onError": [{"guard": {"type": "few"}, "target": "idle"}, "#m.down"]}},
    "sent": {"type": "final"}}},
  "down": {"initial": "idle", "states": {"idle": {"on": {"UP": {"target": "#tx"}}}}},
  "off": {"type": "final"}}})");
  CHECK(machine.arrows() == Texts{"down.idle>off:OFF", "down.idle>send:UP", "send>down.idle:LOST",
                                  "send>down.idle:post failed", "send>sent:post done",
                                  "send>up.idle:post failed [few]", "sent>off:done",
                                  "up.idle>off:OFF", "up.idle>send:after 500 ms"});
  CHECK(machine.start() == "up.idle");
  CHECK(machine.ends() == Texts{"off"});
  CHECK(machine.step("send").outage == 0.8);
  CHECK_THAT(machine.warnings,
             Contains("d:4:5: warning: 'send' invokes 'post'") && Contains("'note' is not run"));
}

TEST_CASE("an XState guard that was a function, and so is not in the JSON, still counts") {
  CHECK(imported(R"({"states": {"a": {"on": {"GO": [{"target": "b"}, "c"]}}, "b": {}, "c": {}}})")
            .arrows() == Texts{"a>b:GO [unnamed]", "a>c:GO"});
}

TEST_CASE("parallel regions become alternatives, with a warning") {
  const Imported machine =
      imported(scxml(R"(<state id="s"><transition event="go" target="p"/></state>
<parallel id="p"><transition event="done.state.p" target="e"/>
<state id="r1"><state id="a"><transition event="x" target="f1"/></state><final id="f1"/></state>
<state id="r2"><state id="b"><transition event="y" target="f2"/></state><final id="f2"/></state>
</parallel><final id="e"/>)"));
  CHECK(machine.arrows() ==
        Texts{"a>f1:x", "b>f2:y", "f1>e:done.state.p", "f2>e:done.state.p", "s>a:go", "s>b:go"});
  CHECK_THAT(machine.warnings, Contains("'p' has parallel regions"));
  CHECK(machine.process().unmodelled == Texts{"that branches run in parallel at 'p'"});
}

TEST_CASE("a broken machine is refused at its place") {
  CHECK_THAT(import_error(scxml("<state id='on'>\n<transition target='onn'/></state>")),
             Contains("d:3:1: error: there is no state 'onn'") && Contains("did you mean 'on'"));
  CHECK_THAT(import_error(scxml("<state id='a'/><state id='a'/>")), Contains("a second state"));
  CHECK_THAT(import_error(scxml("")), Contains("has no states"));
  CHECK_THAT(import_error(scxml("<state id='a' initial='a'/>")), Contains("in a circle"));
  CHECK_THAT(import_error("{\"states\": {\"a\": {\n\"on\": {\"GO\": \"b\"}}}}"),
             Contains("d:2:8: error: there is no state 'b'"));
  CHECK_THAT(import_error(R"({"states": {"a": 7}})"), Contains("'a' is a state"));
  CHECK_THAT(import_error(R"({"states": {"a": {"type": "Final"}}})"),
             Contains("did you mean 'final'"));
  CHECK_THAT(import_error(R"({"states": ["a"]})"), Contains("'states' takes an object"));
}

}  // namespace
}  // namespace notspot::testing
