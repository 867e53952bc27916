#include <catch2/catch.hpp>

#include "base/yaml/yaml.h"
#include "model/field/gpx.h"
#include "tests/support/scenarios.h"

namespace notspot::testing {
namespace {

TEST_CASE("what pasting left in YAML is named") {
  const auto [text, cause] = GENERATE(table<std::string, std::string>(
      {{"```yaml\na: b\n```\n", "Markdown fence"},
       {"a: b\nc:\u00a0d\ne: f\n", "no-break space"},
       {"a:\u00a0b\nc: d\n", "no-break space"},
       {"a:\n\u00a0\u00a0b: c\n", "no-break space"},
       {"a:\n  -\u00a0b\n", "no-break space"},
       {"a: [b,\u00a0c]\n", "no-break space"},
       {"a: b\u00a0\n", "no-break space"},
       {"a: “b: c”\n", "curly quotes"},
       {"a: \"\u00a0b\"\nc: d\u00a0e # \u00a0\nf: |\n  ```\n", "no error"}}));
  CHECK_THAT(error_from([source = text] { parse_yaml(source, "f"); }), Catch::Contains(cause));
}

TEST_CASE("two XML files in one are refused, not half read") {
  const std::string gpx = "<gpx><rte><rtept lat='1' lon='1'/></rte></gpx>\n";
  CHECK_THAT(error_from([&] { parse_gpx(gpx + gpx, "f"); }),
             Catch::StartsWith("f:2:1: error: the file has a second root element"));
}

TEST_CASE("a message quotes only the ends of a huge value") {
  const std::string message = error_from(
      [] { scenario_from(sketch("S->E") + "\nthreshold: " + std::string(100'000, 'a') + "z"); });
  CHECK(message.size() < 5000);
  CHECK_THAT(message, Catch::Contains("takes a probability") && Catch::Contains("aaz'"));
}

}  // namespace
}  // namespace notspot::testing
