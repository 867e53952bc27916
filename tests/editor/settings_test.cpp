#include "editor/settings.h"

#include <catch2/catch.hpp>

#include "tests/editor/calls.h"
#include "tests/support/places.h"
#include "tests/support/scenarios.h"

namespace notspot::testing {
namespace {

std::string after_key_edit(const std::string& text, const std::string& edit) {
  return editor::apply_edits(text, "test.yaml", Json::array({Json::parse(edit)}));
}

TEST_CASE("a form's edit spells out a short form, and keeps what it said") {
  CHECK(after_key_edit("devices:\n  van: {link: wifi}  # ours\n",
                       R"({"kind": "set-key", "value": "1Mbps", "way": [{"key": "devices"},
                           {"key": "van"}, {"key": "link"}, {"key": "rate", "shorthand": "kind"}]})") ==
        "devices:\n  van: {link: {kind: wifi, rate: 1Mbps}}  # ours\n");
  CHECK(after_key_edit("vary: {outage: 5s}\n", R"({"kind": "add-item", "value": "a, b",
                       "way": [{"key": "vary"}, {"key": "outage"}]})") ==
        "vary: {outage: [5s, \"a, b\"]}\n");
}

TEST_CASE("a form writes out the default devices before it changes them") {
  CHECK(after_key_edit("name: x\n", R"({"kind": "add-entry", "name": "van",
                       "value": {"entries": []}, "way": [{"key": "devices"}]})") ==
        "name: x\ndevices:\n  device: {link: plain}\n  cloud: {}\n  van: {}\n");
}

TEST_CASE("keys that a removal leaves empty go too, but not those that the user named") {
  const std::string way = R"("way": [{"key": "a"}, {"key": "b"}, {"key": 0}]})";
  CHECK(after_key_edit("x: 1\na: {b: [c]}\n", R"({"kind": "remove-key", "kept": 0, )" + way) ==
        "x: 1\n");
  CHECK(after_key_edit("x: 1\na: {b: [c]}\n", R"({"kind": "remove-key", "kept": 1, )" + way) ==
        "x: 1\na: {}\n");
}

TEST_CASE("a problem comes with the keys that lead to it") {
  const TempDir folder;
  Workspace workspace{folder.write("m.yaml", tunnel + "vary: {outage: [5s, soon], drop: reset}\n"),
                      {}};
  CHECK(workspace.call("state", {})["problem"]["path"] == Json::array({"vary", "outage", 1}));
}

}  // namespace
}  // namespace notspot::testing
