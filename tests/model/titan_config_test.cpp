#include "model/titan_config.h"

#include <catch2/catch.hpp>

#include "tests/support/places.h"
#include "tests/support/scenarios.h"

namespace notspot::testing {
namespace {

TitanConfig titan_config_in(const TempDir& dir) {
  return read_titan_config({"main.cfg"}, [&](const auto& name) { return dir.path() / name; });
}

TEST_CASE("a heading of Titan's counts in no comment and in no string", "[titan]") {
  const auto [given, left] = GENERATE(table<std::string, std::string>({
      {"[ LOGGING ] a := 1\nb := 2 [DEFINE] c := 3", "\n[DEFINE] c := 3\n"},
      {"[DEFINE] /*\n[LOGGING]\n*/ a := 1", "[DEFINE] /*\n[LOGGING]\n*/ a := 1\n"},
      {"[DEFINE] a := \"\\\"\"\"\n[EXECUTE]\"", "[DEFINE] a := \"\\\"\"\"\n[EXECUTE]\"\n"},
      {"[EXECUTE] # [DEFINE]\nM.t // \"\n[GROUPS]", "\n\n[GROUPS]\n"},
  }));
  CHECK(without_harness_sections(given) == left);
}

TEST_CASE("includes are relative to the file that names them", "[titan]") {
  const TempDir dir;
  dir.write("main.cfg", "[INCLUDE] \"a/late.cfg\"\n[ORDERED_INCLUDE]\n\"a/now.cfg\"");
  dir.write("a/now.cfg", "[INCLUDE] \"../last one.cfg\" \"late.cfg\" \"../main.cfg\"");
  dir.write("a/late.cfg", "");
  dir.write("last one.cfg", "\xef\xbb\xbf[LOGGING]\r\nFileMask := ERROR\r\n[DEFINE]");
  const TitanConfig config = titan_config_in(dir);
  CHECK(config.text ==
        R"([ORDERED_INCLUDE] "notspot-1-main.cfg" "notspot-3-late.cfg" "notspot-4-last_one.cfg")");
  CHECK(config.files.at(0).text == "\n[ORDERED_INCLUDE]\n\"notspot-2-now.cfg\" \n");
  CHECK(config.files.at(3).text == "\n\n[DEFINE]\n");
  CHECK(included_by_titan_config(dir.path(), "main.cfg") ==
        std::vector<std::string>{"a/now.cfg", "a/late.cfg", "last one.cfg"});
}

TEST_CASE("a mistake in a Titan configuration has its place", "[titan]") {
  const auto [text, message] = GENERATE(table<std::string, std::string>({
      {"[INCLUDE]\n  \"gone.cfg\"", "b.cfg:2:3: error: there is no file 'gone.cfg'"},
      {"[INCLUDE] \"\"", "b.cfg:1:11: error: there is no file"},
      {"[ORDERED_INCLUDE] \"./main.cfg\"", "b.cfg:1:19: error: 'main.cfg' includes itself"},
      {"[INCLUDE] $DIR\"/c.cfg\"", "b.cfg:1:11: error: only the names of files"},
      {"[DEFINE]\na := \"é", "b.cfg:2:6: error: this string is never closed"},
      {"/* é */ /*/", "b.cfg:1:9: error: this comment is never closed"},
  }));
  const TempDir dir;
  dir.write("main.cfg", "[ORDERED_INCLUDE] \"b.cfg\"");
  dir.write("b.cfg", text);
  CHECK_THAT(error_from([&] { titan_config_in(dir); }), Catch::Contains(message));
}

}  // namespace
}  // namespace notspot::testing
