// Figures as SVG that stands alone. Series differ in marker and dashes as well as in colour.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "report/compare/statistics.h"

namespace notspot {

struct ChartPoint {
  double x = 0;
  double y = 0;
  std::optional<Confidence> band;
  std::string name;  // Shown under the pointer.
};

struct ChartSeries {
  std::string label;
  std::size_t style = 0;  // Give a label the same in every figure.
  std::vector<ChartPoint> points;
};

struct ChartAxis {
  std::string label;
  double most = 1;  // It starts at 0.
  bool percent = false;
  bool whole = false;  // Ticks only at whole numbers.
};

struct Chart {
  std::string title;
  std::string subtitle;
  ChartAxis x;
  ChartAxis y;
  std::vector<ChartSeries> series;
};

// Lines, each in its band.
std::string line_chart(const Chart& chart);
// Markers, about the diagonal.
std::string scatter_chart(const Chart& chart);
// A row for each label: `y` is a position among them, and the band runs along `x`.
std::string dot_chart(const Chart& chart, const std::vector<std::string>& rows);

// One measure for each row of a bar chart.
struct BarPanel {
  std::string title;
  bool percent = false;
  std::vector<std::optional<ChartPoint>> bars;  // Each is `x` long, and has its `name` beside it.
};

// Panels side by side, each bar with its figure. `styles` has each row's series, which has no
// points.
std::string bar_chart(const Chart& chart, const std::vector<std::string>& rows,
                      const std::vector<std::size_t>& styles, const std::vector<BarPanel>& panels);

}  // namespace notspot
