#include "report/suite_export.h"

#include <catch2/catch.hpp>

#include "base/formats/csv_writer.h"
#include "tests/support/scenarios.h"

namespace notspot::testing {
namespace {

std::string exported(void (*write)(const SuiteView&, const TextSink&)) {
  const Scenario scenario = scenario_from(R"(
name: a <b>
devices: {truck: {link: plain}, cloud: {}}
process:
  start: "007"
  steps: {"007": {}, "=A&B": {outage: 0.9, duration: 1.5s}, up: {outage: 0.9}, E: {device: cloud}}
  transitions:
    - {from: "007", to: "=A&B", id: 'say "go"'}
    - =A&B -> up -> E
)");
  const Zones zones = find_zones(scenario.process, scenario.threshold);
  const Suite suite = generate_suite(scenario, zones);
  std::string text;
  write(view_of(scenario, zones, suite), [&](std::string_view piece) { text += piece; });
  return text;
}

TEST_CASE("a suite as CSV has every step, and its text stays text") {
  CHECK(exported(write_suite_csv) ==
        "test,number,step,device,transition,seconds,zone,link\r\n"
        "T1,1,'007,truck,,30,,\r\n"
        "T1,2,'=A&B,truck,\"say \"\"go\"\"\",1.5,1,link goes down here\r\n"
        "T1,3,up,truck,'=A&B -> up,30,1,link comes back here\r\n"
        "T1,4,E,cloud,up -> E,30,,\r\n");
}

TEST_CASE("a suite as XML escapes its names") {
  const std::string xml = exported(write_suite_xml);
  CHECK_THAT(xml, Catch::Contains("scenario=\"a &lt;b&gt;\""));
  CHECK_THAT(xml,
             Catch::Contains("<step><number>2</number><name>=A&amp;B</name>"
                             "<device>truck</device><transition>say &quot;go&quot;</transition>"
                             "<seconds>1.5</seconds><zone>1</zone>"
                             "<link>link goes down here</link></step>"));
}

TEST_CASE("a spreadsheet takes no cell of text for anything else") {
  for (const std::string text :
       {"=1+1", "+x", "-x", "@x", " =x", "1e5", "3/4", "TRUE", "'x", "dec1", "3 March", "9pm"})
    CHECK(csv_text(text) == "'" + text);
  for (const std::string text : {"", "dock", "s12", "E", "a -> b", "冷库", "may", "deck1", "pm2"})
    CHECK(csv_text(text) == text);
  CHECK(csv_text("a;=b") == "\"a;=b\"");
  CHECK(csv_file("冷库\r\n") == "\xEF\xBB\xBF冷库\r\n");
}

}  // namespace
}  // namespace notspot::testing
