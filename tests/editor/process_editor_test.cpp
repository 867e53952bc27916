#include "editor/process_editor.h"

#include <catch2/catch.hpp>
#include <functional>
#include <random>
#include <set>

#include "tests/support/scenarios.h"

namespace notspot::testing {
namespace {

using editor::Arrow;
using editor::ProcessEditor;

const std::string four_steps = R"(process:
  start: a  # first
  ends: d
  steps: {a: {}, b: {outage: 0.9, at: [1, 2]}, c: , d: {}}
  transitions:
    # the usual way
    - a -> b -> c -> d  # chain
    - {from: b, to: d, id: skip}
    - b -> c -> b
)";

std::string after(const std::function<void(ProcessEditor&)>& edit,
                  const std::string& text = four_steps) {
  ProcessEditor process{text, "test.yaml"};
  edit(process);
  return process.text();
}

std::string transitions_after(const std::function<void(ProcessEditor&)>& edit) {
  const std::string text = after(edit);
  return text.substr(text.find("    # the usual"));
}

TEST_CASE("a renamed step is renamed wherever it is named") {
  CHECK(after([](ProcessEditor& process) {
          process.rename_step("a", "no");
          process.rename_step("d", "x, y");
        }) == R"(process:
  start: "no"  # first
  ends: ["x, y"]
  steps: {"no": {}, b: {outage: 0.9, at: [1, 2]}, c: , "x, y": {}}
  transitions:
    # the usual way
    - "no -> b -> c -> x, y"  # chain
    - {from: b, to: "x, y", id: skip}
    - b -> c -> b
)");
}

TEST_CASE("a chain is split around what is removed or given a setting") {
  CHECK(transitions_after([](auto& process) {
          process.remove_transition({"b", "c"});
        }) ==
        R"(    # the usual way
    - a -> b  # chain
    - c -> d
    - {from: b, to: d, id: skip}
    - c -> b
)");
  CHECK(transitions_after([](auto& process) {
          process.set_transition({"b", "c"}, "outage", "70%");
        }) ==
        R"(    # the usual way
    - a -> b  # chain
    - {from: b, to: c, outage: 70%}
    - c -> d
    - {from: b, to: d, id: skip}
    - c -> b
)");
  CHECK(transitions_after([](auto& process) { process.remove_step("b"); }) ==
        "    # the usual way\n    - c -> d  # chain\n");
}

TEST_CASE("a transition that is written twice keeps the mention with its settings") {
  const std::string head = "process:\n  steps: {a: , b: }\n  transitions:\n";
  CHECK(after(
            [](auto& process) {
              process.set_transition({"a", "b"}, "outage", "1");
            },
            head + "    - a -> b\n    - {from: a, to: b, label: x}\n") ==
        head + "    - {from: a, to: b, label: x, outage: 1}\n");
}

TEST_CASE("the start passes on, and ends by default stay ends") {
  CHECK_THAT(after([](auto& process) { process.remove_step("a"); }),
             Catch::Contains("start: b  #"));
  CHECK_THAT(after([](auto& process) { process.remove_step("d"); }), !Catch::Contains("ends"));
  CHECK_THAT(after([](auto& process) { process.set_end("S", true); }, sketch("S->A, S->B")),
             Catch::Contains("ends: [A, B, S]"));
}

TEST_CASE("an edit makes no end by accident, and takes none away") {
  const std::string fork = sketch("S->A, A->B, B->E, S->E");
  const auto ends_after = [&](const std::function<void(ProcessEditor&)>& edit) {
    return editor::ends_of(*parse_yaml(after(edit, fork), "test.yaml").find("process"));
  };
  using Names = std::vector<std::string>;
  CHECK(ends_after([](auto& p) { p.remove_transition({"B", "E"}); }) == Names{"E"});
  CHECK(ends_after([](auto& p) { p.remove_step("B"); }) == Names{"E"});
  CHECK(ends_after([](auto& p) { p.connect("E", "S"); }) == Names{"E"});
  CHECK(ends_after([](auto& p) { p.connect("E", "E"); }) == Names{"E"});
  CHECK(ends_after([](auto& p) { p.remove_step("E"); }) == Names{"B"});
  CHECK(ends_after([](auto& p) {
          p.add_step("F");
          p.connect("E", "F");
        }) == Names{"F"});
  CHECK_THAT(after(
                 [](auto& p) {
                   p.remove_transition({"S", "E"});
                 },
                 fork),
             !Catch::Contains("ends"));
}

TEST_CASE("rules and properties follow a renamed step, and other uses of its name stay") {
  const std::string process = "process: {steps: {pass: {}}}\n";
  const std::string text = after([](auto& p) { p.rename_step("pass", "col"); }, process + R"(
properties:
  p: {after: {event: step, name: pass}, then: {event: setting-applied, name: pass}}
rules:
  - {define: steps, as: tc/step}
  - name: pass  # stays
    select: '$steps = "pass" and log[last]/verdict = "pass" or tc/crossing[2]/exit != "pass"'
  - stop-when: '{log/coverage/item = "pair passage -> pass"}:log'
  - select: 'tc/step = "pass" and'
)");
  CHECK(text.substr(text.find('\n') + 1) == R"(
properties:
  p: {after: {event: step, name: col}, then: {event: setting-applied, name: pass}}
rules:
  - {define: steps, as: tc/step}
  - name: pass  # stays
    select: '$steps = "col" and log[last]/verdict = "pass" or tc/crossing[2]/exit != "col"'
  - stop-when: '{log/coverage/item = "pair passage -> col"}:log'
  - select: 'tc/step = "pass" and'
)");
}

TEST_CASE("a new device leaves the other steps on the default one") {
  const Scenario scenario = scenario_from(after([](ProcessEditor& process) {
    process.add_device("truck", "wifi");
    process.set_step("b", "device", "truck");
  }));
  CHECK(scenario.devices[scenario.process.steps[0].device].name == "device");
  CHECK(scenario.devices[scenario.process.steps[1].device].link.value().kind == LinkKind::wifi);
}

TEST_CASE("a bad name or value is refused") {
  const auto refusal = [](const std::function<void(ProcessEditor&)>& edit) {
    return error_from([&] { after(edit); });
  };
  CHECK_THAT(refusal([](auto& p) { p.add_step("b"); }), Catch::Contains("already a step 'b'"));
  CHECK_THAT(refusal([](auto& p) { p.rename_step("a", "x->y"); }),
             Catch::Contains("cannot hold '->'"));
  CHECK_THAT(refusal([](auto& p) { p.connect("a", "z"); }), Catch::Contains("no step 'z'"));
  CHECK_THAT(refusal([](auto& p) { p.set_step("a", "duration", "5"); }),
             Catch::Contains("duration"));
  CHECK_THAT(refusal([](auto& p) { p.set_step("a", "outage", "1.5"); }), Catch::Contains("1.5"));
  CHECK_THAT(refusal([](auto& p) { p.set_step("a", "run", "[x]"); }),
             Catch::Contains("does not set 'run'"));
  CHECK_THAT(refusal([](ProcessEditor& p) {
               p.connect("b", "d");
               p.set_transition({"b", "d"}, "id", "skip");
             }),
             Catch::Contains("has that id"));
}

TEST_CASE("random edits leave the transitions that a plain set would hold") {
  std::mt19937 random{1};
  for (int round = 0; round < 30; ++round) {
    std::string text = four_steps;
    std::set<Arrow> expected{{"a", "b"}, {"b", "c"}, {"c", "d"}, {"c", "b"}, {"b", "d", "skip"}};
    for (int turn = 0; turn < 8 && !expected.empty(); ++turn) {
      ProcessEditor process{text, "test.yaml"};
      const auto pick = [&] {
        return *std::next(expected.begin(), static_cast<long>(random() % expected.size()));
      };
      Arrow arrow = pick();
      if (const auto choice = random() % 3; choice == 0) {
        process.remove_transition(arrow);
        expected.erase(arrow);
      } else if (choice == 1) {
        process.set_transition(arrow, "id", "id" + std::to_string(turn));
        expected.erase(arrow);
        expected.insert({arrow.from, arrow.to, "id" + std::to_string(turn)});
      } else {
        arrow = {arrow.to, pick().from};
        process.connect(arrow.from, arrow.to);
        for (int way = 2; !expected.insert(arrow).second; ++way)
          arrow.id = "way-" + std::to_string(way);
      }
      text = process.text();
      const YamlNode root = parse_yaml(text, "test.yaml");
      std::set<Arrow> found;
      for (const YamlNode& item : root.find("process")->find("transitions")->items)
        for (const Arrow& written : editor::arrows_of(item)) found.insert(written);
      CAPTURE(text);
      REQUIRE(found == expected);
    }
  }
}

}  // namespace
}  // namespace notspot::testing
