#include "base/formats/csv_reader.h"

#include <catch2/catch.hpp>

#include "base/text/decoding.h"
#include "tests/support/scenarios.h"

namespace notspot {
namespace {

const std::vector<CsvColumn> name_and_value{{{"name"}}, {{"value", "value_ms (ms)"}}};

std::vector<double> csv_numbers(const std::string& text) {
  std::vector<double> numbers;
  for (CsvReader csv{text, "t.csv", name_and_value}; csv.next();) numbers.push_back(csv.number(1));
  return numbers;
}

std::vector<double> csv_seconds(const std::string& text) {
  std::vector<double> seconds;
  for (CsvReader csv{text, "t.csv", name_and_value}; csv.next();)
    seconds.push_back(to_seconds(csv.time(1)));
  return seconds;
}

TEST_CASE("a table reads the same however a spreadsheet saved it") {
  const std::string text = GENERATE(
      "name,value\na,0.5\nb,1234.25", "Name;Value\na;0,5\nb;1.234,25\n",
      "sep=|\nname|value\na|0.5\nb|1 234.25\n", "name\tvalue\na\t0,5\nb\t1234,25\n",
      "Drive test, March\n,\n,Value (m),note,NAME\n,\"0,5\",\"x\ny\",a\n,,,\n,\"1234,25\",,b\n",
      "name, value,\n,[m],\na, 0.5,\nname,value,\n\"b\", \"1,234.25\",\n# the end\n");
  CHECK(csv_numbers(text) == std::vector{0.5, 1234.25});
}

TEST_CASE("other rows settle an ambiguous number or date, or it is refused") {
  CHECK(csv_numbers("name;value\na;1.234\nb;0,5\n") == std::vector{1234.0, 0.5});
  CHECK(csv_numbers("name;value\na;1.234\nb;0.5\n") == std::vector{1.234, 0.5});
  CHECK_THAT(testing::error_from([] { csv_numbers("name,value\na,\"1,234\"\n"); }),
             Catch::StartsWith("t.csv:2:3: error: '1,234' could be 1234 or 1.234"));
  CHECK(csv_seconds("name,value\na,02/01/1970\nb,13/01/1970\n") == std::vector{86400., 1036800.});
  CHECK_THAT(testing::error_from([] { csv_seconds("name,value\na,02/01/1970\n"); }),
             Catch::Contains("the day or the month first"));
  CHECK_THAT(testing::error_from([] { csv_seconds("name,value\na,45372.58691\n"); }),
             Catch::Contains("or a spreadsheet's date"));
}

TEST_CASE("a time in a table has many spellings") {
  // From `date -u -d '2024-03-21 14:05:09' +%s`.
  const std::string cell =
      GENERATE("1711029909", "1711029909000", "2024-03-21T14:05:09Z", "2024-03-21 19:35:09+05:30",
               "21.03.2024 14:05:09", "3/21/2024 2:05:09 PM", "21 Mar 2024 14:05:09.000");
  CHECK(csv_seconds("name,value\na," + cell) == std::vector{1711029909.0});
  CHECK(csv_seconds("name,value_ms\na,1500\nb,2min\nc,1:00:01") == std::vector{1.5, 120., 3601.});
}

TEST_CASE("a broken table is refused at its place") {
  const auto error = [](const char* text) {
    return testing::error_from([&] { csv_numbers(text); });
  };
  CHECK_THAT(error("title\nname,size\n"),
             Catch::StartsWith("t.csv:2:1: error: the header has no column 'value'"));
  CHECK_THAT(error("name,value\na,0,5\n"), Catch::StartsWith("t.csv:2:5: error: this row goes on"));
  CHECK_THAT(error("name,value\n\"a,1\n"), Catch::StartsWith("t.csv:2:1: error: this quote"));
  CHECK(error("name,value\n\"a\nb\",1\nc,#N/A\n") ==
        "t.csv:4:3: error: 'value' takes a number, not '#N/A'");
}

TEST_CASE("a quote in a title or within a cell hides nothing") {
  CsvReader csv{"\"Fleet\" export\nname,value\n\"a \"\"b\"\"\" c, 5\" pipe\n",
                "t.csv",
                {{{"name"}}, {{"value"}}}};
  REQUIRE(csv.next());
  CHECK(csv.text(0) == "a \"b\" c");
  CHECK(csv.text(1) == "5\" pipe");
  CHECK_FALSE(csv.next());
}

TEST_CASE("older encodings are read as declared, or with a warning") {
  std::vector<Diagnostic> warnings;
  CHECK_THAT(decode_legacy_text("<?xml encoding='ISO-8859-2'?>\xb3", "f", warnings),
             Catch::EndsWith("ł"));
  CHECK_THAT(decode_legacy_text("<?xml encoding='ISO-8859-16'?>\xba", "f", warnings),
             Catch::EndsWith("ș"));
  CHECK(decode_legacy_text("\xff\xfe\xb7\x51", "f", warnings) == "冷");
  CHECK(warnings.empty());
  CHECK(decode_legacy_text("K\xfchl\r\n", "f", warnings) == "Kühl\n");
  CHECK(warnings.size() == 1);
}

}  // namespace
}  // namespace notspot
