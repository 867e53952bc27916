#include <catch2/catch.hpp>
#include <cmath>
#include <nlohmann/json.hpp>

#include "report/compare/sections.h"
#include "report/compare/statistics.h"
#include "report/compare/table.h"

namespace notspot::testing {
namespace {

TEST_CASE("APFD follows its definition") {
  // 1 - sum / (n m) + 1 / 2n, for ten faults that five tests first find as listed.
  CHECK(apfd({1, 1, 2, 2, 3, 3, 3, 5, 5, 5}, 5) == Approx(1 - 30.0 / 50 + 0.1));
  // With a share p found, p - sum / (n m) + p / 2n.
  CHECK(apfd({2, HUGE_VAL}, 4) == Approx(0.5 - 2.0 / 8 + 0.5 / 8));
  CHECK(apfd({HUGE_VAL}, 4) == 0);
}

TEST_CASE("A12 counts wins and halves ties") {
  CHECK(vargha_delaney({1, 2, 3}, {4, 2}) == Approx(1.5 / 6));
  CHECK(vargha_delaney({5, 5}, {5}) == 0.5);
  CHECK(effect_size_name(0.55) == "negligible");
  CHECK(effect_size_name(0.4) == "small");
  CHECK(effect_size_name(0.7) == "medium");
  CHECK(effect_size_name(0.25) == "large");
}

TEST_CASE("a median bears values that never came") {
  CHECK(median_of({HUGE_VAL, 1, 4}) == 4);
  CHECK(median_of({4, 1, 2, 9}) == 3);
  CHECK(std::isinf(median_of({HUGE_VAL, 1})));
  CHECK(std::isinf(median_interval({HUGE_VAL, 1, 4})->high));
}

TEST_CASE("bootstrap intervals agree with the normal approximation") {
  // Zeros and ones in equal numbers have a standard deviation of 1/2.
  Sample coins(100);
  for (std::size_t i = 0; i < coins.size(); i += 2) coins[i] = 1;
  const Confidence mean = mean_interval(coins).value();
  CHECK(mean.low == Approx(0.5 - 1.96 * 0.05).margin(0.013));
  CHECK(mean.high == Approx(0.5 + 1.96 * 0.05).margin(0.013));
  const Confidence difference = difference_interval(coins, coins).value();
  CHECK(difference.high == Approx(1.96 * 0.05 * std::sqrt(2)).margin(0.013));
  CHECK(difference_interval({5, 5}, {2, 2})->low == 3);
  CHECK(!mean_interval({1}));
  CHECK(!difference_interval({1, 2}, {1}));
}

TEST_CASE("a table's text stays text in every form") {
  using enum ReportColumn::Format;
  ReportTable table{"t", "T", "", {{"name", "name", text}, {"share", "share", percent}}};
  table.rows.emplace_back(std::vector<std::string>{"=<b>\\a_1,%"}).number(0.99999);
  table.rows.emplace_back(std::vector<std::string>{"[x]"}).number(HUGE_VAL);
  CHECK(table_csv(table) == "name,share\n\"'=<b>\\a_1,%\",0.99999\n[x],\n");
  CHECK_THAT(table_latex(table),
             Catch::Contains(R"(=\textless{}b\textgreater{}\textbackslash{}a\_1,\% & 99.9\% \\)"
                             "\n{[}x] & never"));
  CHECK_THAT(table_html(table), !Catch::Contains("<b>") && Catch::Contains("=&lt;b&gt;"));
  CHECK(table_json(table)[1]["share"].is_null());
}

TEST_CASE("a figure's axis has the unit of its measurement") {
  const auto [name, label] =
      GENERATE(table<std::string, std::string>({{"time-to-notice", "time-to-notice (s)"},
                                                {"packet-delay", "packet-delay (s)"},
                                                {"peak-memory", "peak-memory (B)"},
                                                {"outages", "outages"}}));
  ComparedResults comparison{.measures = {name}};
  for (const double value : {1, 2}) {
    const ComparedPoint point{.factors = {{"app.cache", std::to_string(value)}},
                              .measured = {{name, {{value}, 1, value, value}}}};
    comparison.campaigns.push_back({.point = std::make_shared<ComparedPoint>(point), .runs = {{}}});
  }
  CHECK_THAT(measurements_section(comparison).figures.at(0), Catch::Contains(">" + label + "<"));
}

}  // namespace
}  // namespace notspot::testing
