#include "base/yaml/yaml_edit.h"

#include <catch2/catch.hpp>
#include <functional>
#include <random>

#include "base/system/files.h"
#include "base/system/rewrite.h"
#include "tests/support/places.h"
#include "tests/support/scenarios.h"

namespace notspot::testing {
namespace {

using namespace std::string_literals;

std::string edited(const std::string& text, const std::function<void(YamlEditor&)>& edit) {
  YamlEditor editor{text, "test.yaml"};
  edit(editor);
  return editor.text();
}

std::string with_set(const std::string& text, const YamlPath& path, const std::string& value) {
  return edited(text, [&](YamlEditor& editor) { editor.set(path, value); });
}

std::string with_appended(const std::string& text, const YamlPath& path, const std::string& value) {
  return edited(text, [&](YamlEditor& editor) { editor.append(path, value); });
}

std::string with_removed(const std::string& text, const YamlPath& path) {
  return edited(text, [&](YamlEditor& editor) { editor.remove(path); });
}

const std::string awkward_yaml = R"(%YAML 1.2
--- # top
# above
name: 'it''s # no comment'   # beside
base: &base {duration: 10s, outage: 0.5}
tall: &tall
    x: 1
    y: [1, 2]
steps:
    冷库: *base
    "a: b": {<<: *base, at: [1, 2]}
    bare:
    null: ~
    deep:
        <<: *tall
        note: |
            one # kept
            two
        folded: a plain
            text, on two lines
list:
- a -> b   # first
-   from: a
    to: !!str b
- - x
  - y
-
  k: v
- [p: q, {r}, "s\"]"]
wide: [   # open
    1,  # one
    # before two
    2,
    {a: , b: 3}
  ]
...
)";

void gather_paths(const YamlNode& node, YamlPath& path, std::vector<YamlPath>& all) {
  const auto descend = [&](const YamlKey& key, const YamlNode& child) {
    path.push_back(key);
    all.push_back(path);
    gather_paths(child, path, all);
    path.pop_back();
  };
  for (std::size_t i = 0; i < node.items.size(); ++i) descend(i, node.items[i]);
  for (const YamlEntry& entry : node.entries) descend(entry.key, entry.value);
}

TEST_CASE("a YAML text without edits comes back byte for byte") {
  const std::string text = GENERATE_COPY(as<std::string>{}, "", "# only\n", "a: 1", awkward_yaml,
                                         read_text_file(source_dir() / "scenarios/warehouse.yaml"));
  CHECK(edited(text, [](YamlEditor&) {}) == text);
}

TEST_CASE("setting a YAML value touches nothing else") {
  CHECK(with_set("# c\na:  1  # one\nb: 2\n", {"a"}, "5") == "# c\na:  5  # one\nb: 2\n");
  CHECK(with_set("a: {x: 1,  y: 2}\n", {"a", "y"}, "[3, 4]") == "a: {x: 1,  y: [3, 4]}\n");
  CHECK(with_set("a: 'x'\n", {"a"}, "x") == "a: 'x'\n");
  CHECK(with_set("a:  # c\n  - 1\nb: 2\n", {"a"}, "3") == "a: 3  # c\nb: 2\n");
  CHECK(with_set("a: |\n  x\n  y\nb: 2\n", {"a"}, "z") == "a: z\nb: 2\n");
  CHECK(with_set("a: [1, 2]\n", {"a", 1}, "x, y") == "a: [1, \"x, y\"]\n");
  CHECK(with_set("a:  # c\nb: 1\n", {"a"}, "2") == "a: 2  # c\nb: 1\n");
}

TEST_CASE("new YAML keys and items follow the style of their neighbours") {
  CHECK(with_set("a: {}\n", {"a", "x"}, "1") == "a: {x: 1}\n");
  CHECK(with_set("a: { x: 1 } # c\n", {"a", "y"}, "2") == "a: { x: 1, y: 2 } # c\n");
  CHECK(with_set("a:\n    x: 1 # c\n\n# b\nb: 2", {"a", "on"}, "2") ==
        "a:\n    x: 1 # c\n    \"on\": 2\n\n# b\nb: 2");
  CHECK(with_set("long: {}\na:    {}\n", {"bb"}, "{}") == "long: {}\na:    {}\nbb:   {}\n");
  CHECK(with_set("a: {x: 1}\nb:\n", {"b", "x"}, "2") == "a: {x: 1}\nb: {x: 2}\n");
  CHECK(with_set("", {"p", "steps", "a"}, "{}") == "p:\n  steps:\n    a: {}\n");
  CHECK(with_set("# c\n", {"a"}, "1") == "# c\na: 1\n");
  CHECK(with_set("- a: 1\n", {0, "b"}, "2") == "- a: 1\n  b: 2\n");
  CHECK(with_appended("a:\n- x\nb: 1\n", {"a"}, "y -> z") == "a:\n- x\n- y -> z\nb: 1\n");
  CHECK(with_appended("b: 1\n", {"a"}, "x") == "b: 1\na:\n  - x\n");
  CHECK(with_appended("a: [\n  x,\n  y # c\n]\n", {"a"}, "z") == "a: [\n  x,\n  y, # c\n  z\n]\n");
  CHECK(edited("a: [x]\nb:\n  - x\n", [](YamlEditor& editor) {
          editor.insert({"a"}, 0, "w");
          editor.insert({"b"}, 0, "w");
        }) == "a: [w, x]\nb:\n  - w\n  - x\n");
}

TEST_CASE("removing from YAML keeps the comments above") {
  CHECK(with_removed("a: 1\n\n# group\nb: 2 # own\nc: 3\n", {"b"}) == "a: 1\n\n# group\nc: 3\n");
  CHECK(with_removed("a: 1\n# last\nb: 2\n", {"b"}) == "a: 1\n# last\n");
  CHECK(with_removed("a: 1\nb: 2\n", {"a"}) == "b: 2\n");
  CHECK(with_removed("a: {x: 1, y: 2, z: 3}", {"a", "x"}) == "a: {y: 2, z: 3}");
  CHECK(with_removed("a: {x: 1, y: 2, z: 3}", {"a", "y"}) == "a: {x: 1, z: 3}");
  CHECK(with_removed("a: {x: 1, y: 2, z: 3}", {"a", "z"}) == "a: {x: 1, y: 2}");
  CHECK(with_removed("a: # c\n  - x\nb: 1\n", {"a", 0}) == "a: [] # c\nb: 1\n");
  CHECK(with_removed("- x: 1\n  y: 2\n", {0, "x"}) == "- y: 2\n");
  CHECK(with_removed("a: 1\n", {"b", "c"}) == "a: 1\n");
}

TEST_CASE("a renamed YAML key keeps its place and its column") {
  const auto rename = [](YamlEditor& editor) { editor.rename({"a"}, "x: y"); };
  CHECK(edited("a:       1 # c\nb: 2\n", rename) == "\"x: y\":  1 # c\nb: 2\n");
  CHECK_THAT(error_from([&] { edited("a: 1\n'x: y': 2\n", rename); }),
             Catch::Contains("test.yaml:2:9: error: there is already a key 'x: y'"));
}

TEST_CASE("an edit does not spread through YAML anchors") {
  const std::string shared = "a: &s {x: 1}\nb: *s\nc: {<<: *s}\n";
  CHECK(with_set(shared, {"b", "x"}, "2") == "a: &s {x: 1}\nb: {x: 2}\nc: {<<: *s}\n");
  CHECK(with_set(shared, {"c", "x"}, "2") == "a: &s {x: 1}\nb: *s\nc: {<<: *s, x: 2}\n");
  CHECK(with_set(shared, {"a", "x"}, "2") == "a: &s {x: 2}\nb: {x: 1}\nc: {<<: {x: 1}}\n");
  CHECK(with_removed(shared, {"c", "x"}) == "a: &s {x: 1}\nb: *s\nc: {}\n");
  CHECK(with_removed(shared, {"a"}) == "b: {x: 1}\nc: {<<: {x: 1}}\n");
}

TEST_CASE("a YAML edit that cannot be made is refused") {
  CHECK_THAT(error_from([] {
               with_set("a: 1\n", {"a", "b"}, "2");
             }),
             Catch::Contains("test.yaml:1:4: error: expected a map here"));
  CHECK_THAT(error_from([] { with_set("? a\n: 1\n", {"a"}, "2"); }),
             Catch::Contains("test.yaml:1:1: error: this form of YAML cannot be edited"));
  // The new key would take the blank line that the text keeps.
  CHECK_THAT(error_from([] { with_set("a: |+\n  x\n\n", {"b"}, "2"); }),
             Catch::Contains("the result would mean something else"));
}

TEST_CASE("any series of edits to an awkward YAML text passes the editor's own check") {
  std::mt19937 random{1};
  for (int round = 0; round < 150; ++round) {
    YamlEditor editor{awkward_yaml, "test.yaml"};
    std::string before = awkward_yaml;
    for (int step = 0; step < 4; ++step) {
      std::vector<YamlPath> paths;
      YamlPath path;
      gather_paths(*editor.find({}), path, paths);
      path = paths[random() % paths.size()];
      const YamlNode::Kind kind = editor.find(path)->kind;
      const std::string fresh = "new " + std::to_string(step);
      const auto choice = random() % 5;
      if (choice == 0) {
        editor.remove(path);
      } else if (choice == 1 && !path.back().index) {
        editor.rename(path, fresh);
      } else if (choice > 2 && kind == YamlNode::Kind::list) {
        editor.insert(path, random() % 3, "{from: a, to: b}");
      } else {
        if (choice > 2 && kind != YamlNode::Kind::scalar) path.emplace_back(fresh);
        editor.set(path, "[7, 8]");
      }
      CAPTURE(round, step, choice, before, path.size(), path.back().name);
      REQUIRE_NOTHROW(before = editor.text());
      REQUIRE_THAT(before, Catch::Contains("# above"));
    }
  }
}

TEST_CASE("any name survives as a YAML scalar") {
  const std::string name = GENERATE(
      as<std::string>{}, "a", "on", "007", "null", "~", "a: b", "a #b", "[x]", "a, b", " a", "a ",
      "\"\\", "冷库", "<<", "-", "a?", "*a", "a\tb\nc", "\xe2\x80\xa8", "\xc2\x85", "a & b's (c)");
  const std::string scalar = yaml_scalar(name);
  const YamlNode read = parse_yaml(scalar + ": {" + scalar + ": [" + scalar + "]}", "test.yaml");
  CHECK(read.entries.at(0).key == name);
  CHECK(read.entries.at(0).value.entries.at(0).key == name);
  CHECK(read.entries.at(0).value.entries.at(0).value.items.at(0).text == name);
}

TEST_CASE("only names that need it are quoted") {
  CHECK(yaml_scalar("take-order -> 冷库") == "take-order -> 冷库");
  CHECK(yaml_scalar("No") == "\"No\"");
  CHECK(yaml_scalar("007") == "\"007\"");
  CHECK(yaml_scalar(R"(tc/id = "T1")") == R"('tc/id = "T1"')");
}

TEST_CASE("two items change places with their comments, anchors and blocks") {
  const auto swapped = [](const std::string& text) {
    YamlEditor editor{text, "test.yaml"};
    editor.exchange_items({"list"}, 0, 1);
    return editor.text();
  };
  CHECK(swapped("list: [a, {b: 1}, c]  # all\n") == "list: [{b: 1}, a, c]  # all\n");
  CHECK(swapped("list:\n  # first\n  - a: >\n      x\n    b: 1\n  - c  # second\nend: 1\n") ==
        "list:\n  - c  # second\n  # first\n  - a: >\n      x\n    b: 1\nend: 1\n");
  CHECK(swapped("list:\n  - c\n  - a: >\n      x\nend: 1\n") ==
        "list:\n  - a: >\n      x\n  - c\nend: 1\n");
  const YamlNode shared = parse_yaml(swapped("list:\n  - &x [1]\n  - {y: *x}\n"), "test.yaml");
  CHECK(shared.find("list")->items.at(0).find("y")->items.at(0).text == "1");
}

TEST_CASE("a rewritten file keeps its encoding and line ends") {
  const auto [old, expected] = GENERATE(table<std::string, std::string>({
      {"a\n", "b\n"},
      {"a\r", "b\r"},
      {"\xef\xbb\xbf#\r\n", "\xef\xbb\xbf\x62\r\n"},
      {"\xff\xfe#\0\r\0\n\0"s, "\xff\xfe\x62\0\r\0\n\0"s},
      {"\xfe\xff\0a\0\n"s, "\xfe\xff\0b\0\n"s},
      {"a\0\n\0"s, "b\0\n\0"s},
  }));
  const TempDir folder;
  const std::string file = folder.write("f", old);
  rewrite_text_file(file, "b\n");
  CHECK(read_bytes(file) == expected);
}

}  // namespace
}  // namespace notspot::testing
