#include <fmt/core.h>

#include "importers/packing.h"
#include "tests/importers/imported.h"

namespace notspot::testing {
namespace {

using Catch::Contains;

// "Kühl" -> "B", packed with Python's urllib, zlib and base64.
const std::string packed_page =
    "UzV2zq1wL0osyPDNT0nNUTV2VTV2LsrPL4GwciucU3NyVI0MMlNUjV1UjYwSgRjILUvMKU2FiHirOhur"
    "Ojln5EBlUotKUisgUoZArI/DoCQMg5yIMyA1JT0VIQsUKM4vLUpORXFeSWJRemoJwiKoGfoIj+mj+RoA";

std::string drawn_shape(const std::string& id, const std::string& label, const std::string& style,
                        const std::vector<int>& box, const std::string& parent = "1") {
  return fmt::format(R"(<mxCell id="{}" value="{}" style="{}" vertex="1" parent="{}">
      <mxGeometry x="{}" y="{}" width="{}" height="{}"/></mxCell>)",
                     id, label, style, parent, box[0], box[1], box[2], box[3]);
}

std::string drawn_arrow(const std::string& from, const std::string& to,
                        const std::string& style = "", const std::string& geometry = "") {
  return fmt::format(R"(<mxCell id="{0}-{1}" edge="1" source="{0}" target="{1}" style="{2}">
      <mxGeometry>{3}</mxGeometry></mxCell>)",
                     from, to, style, geometry);
}

std::string drawn_page(const std::string& cells) {
  return R"(<mxGraphModel><root><mxCell id="1"/>)" + cells + "</root></mxGraphModel>";
}

TEST_CASE("a drawing's lanes, labels, properties and places are read") {
  const Imported got = imported(drawn_page(
      drawn_shape("lane", "Truck", "swimlane", {100, 100, 400, 200}) +
      drawn_shape("dot", "", "ellipse;fillColor=#000000", {10, 10, 20, 20}, "lane") +
      R"(<object id="a" label="Load&lt;br&gt;%what% &amp;amp; go" what="ice" placeholders="1" outage="0.8">
         <mxCell style="html=1" vertex="1" parent="lane"><mxGeometry x="100" y="50" width="80" height="40"/></mxCell></object>)" +
      drawn_shape("box", "Gateway", "dashed=1", {600, 100, 200, 200}) +
      drawn_shape("b", "", "", {650, 150, 80, 40}) +
      drawn_shape("t", "Relay", "text", {660, 155, 60, 20}) +
      drawn_shape("title", "Cold chain", "text", {0, 0, 100, 20}) + drawn_arrow("dot", "a") +
      drawn_arrow("b", "a", "startArrow=classic;endArrow=none") +
      drawn_shape("l", "[full]", "edgeLabel", {0, 0, 0, 0}, "b-a")));
  CHECK(got.arrows() == Texts{"Load ice & go>Relay:[full]", "start>Load ice & go"});
  CHECK(got.step("Load ice & go").outage == 0.8);
  CHECK(got.step("Load ice & go").layout == Position{240, 170});
  CHECK(Texts{got.device("start"), got.device("Relay")} == Texts{"Truck", "Gateway"});
  CHECK_THAT(got.warnings,
             Contains("no arrow touches them: 'Cold chain'\n") && Contains("the guard '[full]'"));
}

TEST_CASE("a loose arrow is joined to a shape that it touches, or else named") {
  const Imported got = imported(drawn_page(
      drawn_shape("a", "A", "", {0, 0, 80, 40}) + drawn_shape("b", "B", "", {200, 0, 80, 40}) +
      drawn_arrow("a", "", "", R"(<mxPoint x="198" y="20" as="targetPoint"/>)") +
      drawn_arrow("b", "", "", R"(<mxPoint x="400" y="20" as="targetPoint"/>)")));
  CHECK(got.arrows() == Texts{"A>B"});
  CHECK_THAT(got.warnings, Contains("'A' -> 'B' is not attached, but was joined") &&
                               Contains("from 'B' was left out: it is not attached"));
}

TEST_CASE("BPMN shapes in a drawing keep their meaning") {
  const std::string event = "shape=mxgraph.bpmn.event;outline=";
  const Imported got = imported(drawn_page(
      drawn_shape("go", "Go", event + "standard", {0, 20, 30, 30}) +
      drawn_shape("task", "Upload", "shape=mxgraph.bpmn.task;isLoopStandard=1", {100, 0, 100, 70}) +
      drawn_shape("late", "Timeout", event + "boundInt", {50, 55, 30, 30}, "task") +
      drawn_shape("done", "Done", event + "end", {300, 20, 30, 30}) + drawn_arrow("go", "task") +
      drawn_arrow("task", "done") + drawn_arrow("late", "done") + drawn_arrow("late", "go")));
  CHECK(got.arrows() ==
        Texts{"Go>Upload", "Timeout>Done", "Timeout>Go", "Upload>Done", "Upload>Timeout"});
  CHECK(got.start() == "Go");
  CHECK_THAT(got.warnings, Contains("'Upload' is marked as a loop"));
}

TEST_CASE("pages may be compressed, and one can be chosen") {
  const std::string file = R"(<mxfile><diagram name="One">)" + packed_page +
                           R"(</diagram><diagram name="Two">)" +
                           drawn_page(drawn_shape("a", "X", "", {0, 0, 9, 9}) +
                                      drawn_arrow("a", "a") + drawn_arrow("a", "")) +
                           "</diagram></mxfile>";
  CHECK(imported(file).arrows() == Texts{"Kühl>B", "X>X"});
  CHECK_THAT(imported(file).warnings,
             Contains("the pages 'One', 'Two'") && Contains("not attached"));
  CHECK(imported(file, {.page = "One"}).warnings.empty());
  CHECK(imported(file, {.page = "2"}).arrows() == Texts{"X>X"});
  CHECK_THAT(import_error(file, {.page = "Tow"}), Contains("did you mean 'Two'?"));
  CHECK(imported(R"(<svg content="&lt;mxfile>&lt;diagram>)" + packed_page +
                 R"(&lt;/diagram>&lt;/mxfile>"/>)")
            .arrows() == Texts{"Kühl>B"});
}

TEST_CASE("packed data that is damaged, too large or circular is refused") {
  CHECK_THAT(import_error("<mxfile><diagram>" + packed_page.substr(0, 60) + "</diagram></mxfile>"),
             Contains("d:1:9: error: the compressed data is damaged"));
  CHECK_THAT(error_from([] { inflated(from_base64(packed_page, {}), {}, 100); }),
             Contains("over the limit"));
  CHECK_THAT(import_error(drawn_page(drawn_shape("a", "A", "", {0, 0, 9, 9}, "a"))),
             Contains("nested more than"));
}

TEST_CASE("a picture gives up the diagram that it was exported from") {
  using namespace std::string_literals;
  const std::string png = "\x89PNG\r\n\x1a\n\0\0\0\x0etEXtmxfile\0%3Ca%3ECRC!"s;
  CHECK(diagram_in_png(png, {}, 100) == "<a>");
  CHECK_THAT(error_from([&] { diagram_in_png(png.substr(0, 12), {}, 100); }), Contains("no copy"));
}

}  // namespace
}  // namespace notspot::testing
