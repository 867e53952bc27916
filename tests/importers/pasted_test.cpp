#include <catch2/catch.hpp>

#include "tests/importers/imported.h"
#include "tests/support/places.h"

namespace notspot::testing {
namespace {

TEST_CASE("a diagram may have no-break spaces between its words") {
  const std::string text = GENERATE("@startuml\nstate a\na\u00a0-->\u00a0b\n@enduml\n",
                                    "flowchart\u00a0TD\n\u00a0\u00a0a\u00a0-->\u00a0b\n",
                                    "digraph\u00a0{\u00a0a\u00a0->\u00a0b }\n");
  const TempDir folder;
  std::vector<Diagnostic> warnings;
  const Imported result = imported(read_source(folder.write("d", text), warnings).text());
  CHECK(result.arrows() == Texts{"a>b"});
  CHECK(result.warnings.empty());
}

TEST_CASE("what pasting left in a diagram is named") {
  CHECK_THAT(import_error("```json\n{\"models\": []}\n```\n"), Catch::Contains("Markdown fence"));
  CHECK_THAT(import_error("digraph {\n\x1b[1ma -> b }"), Catch::Contains("colour codes"));
}

}  // namespace
}  // namespace notspot::testing
