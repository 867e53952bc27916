#include "report/process_graph.h"

#include <catch2/catch.hpp>

#include "tests/support/places.h"
#include "tests/support/scenarios.h"

namespace notspot::testing {
namespace {

std::string dot_line(const std::string& dot, const std::string& start) {
  const std::size_t from = dot.find("\n  " + start);
  REQUIRE(from != std::string::npos);
  return dot.substr(from, dot.find('\n', from + 1) - from);
}

TEST_CASE("the graph marks zones, borders, decisions and what is unreachable") {
  using Catch::Contains;
  const Process process = scenario_from(sketch("S->A*, A*->B*, B*->E, S->E, X*->E")).process;
  const std::string dot =
      process_dot(process, find_zones(process, 0.5), path_of(process, "S A B E"));
  CHECK_THAT(dot_line(dot, R"("S" [)"), Contains("start") && Contains("hexagon"));
  CHECK_THAT(dot_line(dot, R"("A" [)"),
             Contains("entry") && !Contains("exit") && !Contains("hexagon"));
  CHECK_THAT(dot_line(dot, R"("B" [)"), Contains("exit") && !Contains("entry"));
  CHECK_THAT(dot_line(dot, R"("E" [)"), Contains("peripheries=2"));
  CHECK_THAT(dot_line(dot, R"("X" [)"), Contains("unreachable"));
  CHECK_THAT(dot_line(dot, R"("A" -> "B")"), Contains("dashed") && Contains("penwidth=3"));
  CHECK_THAT(dot_line(dot, R"("S" -> "E")"), !Contains("dashed") && !Contains("penwidth=3"));
  CHECK_THAT(dot, Contains("cluster_zone_1") && !Contains("cluster_zone_2"));
}

TEST_CASE("Graphviz draws any name as it is written") {
  const auto [name, drawn] = GENERATE(table<std::string, std::string>({
      {"<script>x</script>", "&lt;script&gt;x&lt;/script&gt;"},
      {"a & b &amp;", "a &amp; b &amp;amp;"},
      {R"(say "hi\N\)", R"(say &quot;hi\N\)"},
      {"node", "node"},
      {"冷库", "冷库"},
  }));
  Process process = scenario_from(sketch("S->A*, A*->E")).process;
  process.steps[step_named(process, "A")].name = name;
  const Drawing drawing = process_svg(process, find_zones(process, 0.5));
  INFO(drawing.why_not);
  CHECK_THAT(drawing.svg, Catch::StartsWith("<svg") && Catch::Contains(">" + drawn + "</text>"));
}

TEST_CASE("a missing, failing or slow Graphviz gives a reason instead of a picture") {
  const Process process = scenario_from(sketch("S->A*, A*->E")).process;
  const auto reason = [&process](const GraphvizOptions& graphviz) {
    const Drawing drawing = process_svg(process, find_zones(process, 0.5), {}, graphviz);
    CHECK(drawing.svg.empty());
    return drawing.why_not;
  };
  const TempDir folder;
  CHECK_THAT(reason({folder.path() / "absent"}), Catch::Contains("install the package graphviz"));
  CHECK_THAT(reason({"false"}), Catch::Contains("failed with status 1"));
  const std::string slow = folder.write("slow", "#!/bin/sh\nexec sleep 60\n");
  std::filesystem::permissions(slow, std::filesystem::perms::owner_all);
  CHECK_THAT(reason({slow, std::chrono::milliseconds{50}}), Catch::Contains("took over 50 ms"));
}

}  // namespace
}  // namespace notspot::testing
