#include "report/compare/charts.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "base/text/text.h"
#include "report/compare/table.h"
#include "report/quoting.h"

namespace notspot {
namespace {

// Okabe and Ito's colours, without the yellow, which is faint on white.
constexpr std::array series_colours{"#0072b2", "#d55e00", "#009e73", "#1f2933",
                                    "#cc79a7", "#e69f00", "#56b4e9"};
constexpr std::array series_dashes{"none", "7 4", "2 3", "10 3 2 3", "4 2"};
// Each from its centre.
constexpr std::array series_markers{"m-3.8 0a3.8 3.8 0 1 0 7.6 0a3.8 3.8 0 1 0-7.6 0z",
                                    "m-3.4-3.4h6.8v6.8h-6.8z",
                                    "m0-4.6 4.4 7.8h-8.8z",
                                    "m0-4.8 4.8 4.8-4.8 4.8-4.8-4.8z",
                                    "m0 4.6 4.4-7.8h-8.8z",
                                    "m-1.4-4.5h2.8v3.1h3.1v2.8h-3.1v3.1h-2.8v-3.1h-3.1v-2.8h3.1z"};

constexpr double letter_width = 6.6;
constexpr double chart_margin = 14;

const char* colour_of(const ChartSeries& series) {
  return series_colours.at(series.style % series_colours.size());
}

// A multiple of 1, 2 or 5 that cuts the axis into at most six parts.
double tick_step(const ChartAxis& axis) {
  double step = std::pow(10, std::floor(std::log10(axis.most / 6)));
  for (const double factor : {2.0, 2.5, 2.0})
    if (axis.most / step > 6) step *= factor;
  return axis.whole ? std::max(step, 1.0) : step;
}

class Canvas {
 public:
  Canvas(const Chart& chart, double width, double left, double plot_height, bool lines)
      : chart_{chart}, width_{width}, left_{left}, right_{width - 24} {
    const auto room = static_cast<std::size_t>((width - 2 * chart_margin) / letter_width);
    text(chart_margin, 22, shortened(chart.title, room), R"(font-size="14" font-weight="bold")");
    text(chart_margin, 39, shortened(chart.subtitle, room), R"(fill="#5c6875")");
    top_ = legend(lines) + 16;
    bottom_ = top_ + plot_height;
  }

  // A little room inside the frame keeps markers at the ends whole.
  double x(double value) const { return left_ + 6 + (right_ - left_ - 6) * value / chart_.x.most; }
  double y(double value) const { return bottom_ - (bottom_ - top_) * value / chart_.y.most; }
  double top() const { return top_; }

  void x_axis() {
    for_each_tick(chart_.x, [&](double value, const std::string& label) {
      rule(x(value), top_, x(value), bottom_);
      text(x(value), bottom_ + 18, label, R"(text-anchor="middle")");
    });
    text((left_ + right_) / 2, bottom_ + 37, chart_.x.label, R"(text-anchor="middle")");
  }

  void y_axis() {
    for_each_tick(chart_.y, [&](double value, const std::string& label) {
      rule(left_, y(value), right_, y(value));
      text(left_ - 6, y(value) + 4, label, R"(text-anchor="end")");
    });
    text(-(top_ + bottom_) / 2, 22, chart_.y.label,
         R"x(text-anchor="middle" transform="rotate(-90)")x");
  }

  void text(double at_x, double at_y, std::string_view content, std::string_view attributes = {}) {
    body_ += fmt::format(R"(<text x="{:.1f}" y="{:.1f}" {}>{}</text>)", at_x, at_y, attributes,
                         markup_text(content));
  }

  void path(const std::string& data, std::string_view attributes) {
    body_ += fmt::format(R"(<path d="{}" {}/>)", data, attributes);
  }

  void rule(double x1, double y1, double x2, double y2, std::string_view colour = "#dde2e7") {
    path(fmt::format("M{:.1f} {:.1f}L{:.1f} {:.1f}", x1, y1, x2, y2),
         fmt::format(R"(stroke="{}")", colour));
  }

  void line(const ChartSeries& series, const std::string& data) {
    path(data,
         fmt::format(R"(fill="none" stroke="{}" stroke-width="2" stroke-dasharray="{}")",
                     colour_of(series), series_dashes.at(series.style % series_dashes.size())));
  }

  void marker(const ChartSeries& series, double at_x, double at_y, std::string_view name = {}) {
    body_ += fmt::format(
        R"(<path d="M{:.1f} {:.1f}{}" fill="{}" stroke="#fff" stroke-width="0.6">{}</path>)", at_x,
        at_y, series_markers.at(series.style % series_markers.size()), colour_of(series),
        name.empty() ? "" : "<title>" + markup_text(name) + "</title>");
  }

  std::string finish() const {
    return fmt::format(
        R"(<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {0} {1}" width="{0}" height="{1}" )"
        R"(role="img" aria-label="{2}" font-family="Helvetica, Arial, sans-serif" font-size="12" )"
        R"(fill="#1f2933"><rect width="{0}" height="{1}" fill="#fff"/>{3}</svg>)",
        width_, bottom_ + 48, markup_text(chart_.title + ": " + chart_.subtitle), body_);
  }

 private:
  template <class Visit>
  static void for_each_tick(const ChartAxis& axis, const Visit& visit) {
    const double step = tick_step(axis);
    for (int tick = 0; tick * step <= axis.most * 1.0001; ++tick)
      visit(tick * step, format_figure(tick * step, axis.percent ? ReportColumn::Format::percent
                                                                 : ReportColumn::Format::number));
  }

  // Returns its last baseline.
  double legend(bool lines) {
    double at_x = chart_margin;
    double at_y = 60;
    const double key = lines ? 30 : 10;
    for (const ChartSeries& series : chart_.series) {
      const std::string label = shortened(series.label, 48);
      const double needed = key + 22 + letter_width * static_cast<double>(count_characters(label));
      if (at_x + needed > width_ && at_x > chart_margin) {
        at_x = chart_margin;
        at_y += 18;
      }
      if (lines) line(series, fmt::format("M{:.1f} {:.1f}h{}", at_x, at_y - 4, key));
      marker(series, at_x + key / 2, at_y - 4);
      text(at_x + key + 6, at_y, label);
      at_x += needed;
    }
    return at_y;
  }

  const Chart& chart_;
  double width_;
  double left_;
  double right_;
  double top_ = 0;
  double bottom_ = 0;
  std::string body_;
};

void extend(std::string& path, double x, double y) {
  path += fmt::format("{}{:.1f} {:.1f}", path.empty() ? 'M' : 'L', x, y);
}

}  // namespace

std::string line_chart(const Chart& chart) {
  Canvas canvas{chart, 524, 70, 230, true};
  canvas.x_axis();
  canvas.y_axis();
  for (const ChartSeries& series : chart.series) {
    std::string band;
    for (const ChartPoint& point : series.points)
      if (point.band) extend(band, canvas.x(point.x), canvas.y(point.band->high));
    std::for_each(series.points.rbegin(), series.points.rend(), [&](const ChartPoint& point) {
      if (point.band) extend(band, canvas.x(point.x), canvas.y(point.band->low));
    });
    if (!band.empty())
      canvas.path(band + "z", fmt::format(R"(fill="{}" opacity="0.18")", colour_of(series)));
  }
  for (const ChartSeries& series : chart.series) {
    std::string line;
    for (const ChartPoint& point : series.points)
      extend(line, canvas.x(point.x), canvas.y(point.y));
    canvas.line(series, line);
    // Staggered, so that lines which coincide each show their markers.
    const std::size_t gap = std::max(series.points.size() / 6, chart.series.size());
    const std::size_t offset = (&series - chart.series.data()) * gap / chart.series.size();
    for (std::size_t i = offset; i < series.points.size(); i += gap)
      canvas.marker(series, canvas.x(series.points[i].x), canvas.y(series.points[i].y));
  }
  return canvas.finish();
}

std::string scatter_chart(const Chart& chart) {
  Canvas canvas{chart, 524, 70, 280, false};
  canvas.x_axis();
  canvas.y_axis();
  canvas.rule(canvas.x(0), canvas.y(0), canvas.x(chart.x.most), canvas.y(chart.y.most), "#5c6875");
  for (const ChartSeries& series : chart.series)
    for (const ChartPoint& point : series.points)
      canvas.marker(series, canvas.x(point.x), canvas.y(point.y), point.name);
  return canvas.finish();
}

std::string dot_chart(const Chart& chart, const std::vector<std::string>& rows) {
  constexpr std::size_t longest_label = 64;
  constexpr double lane = 6;
  const double row_height = 14 + lane * static_cast<double>(chart.series.size());
  std::size_t letters = 0;
  for (const std::string& row : rows) letters = std::max(letters, count_characters(row));
  const double left =
      chart_margin + 8 + letter_width * static_cast<double>(std::min(letters, longest_label));
  Canvas canvas{chart, 860, left, row_height * static_cast<double>(rows.size()), false};
  canvas.x_axis();
  for (std::size_t row = 0; row < rows.size(); ++row) {
    const double above = canvas.top() + row_height * static_cast<double>(row);
    canvas.rule(chart_margin, above, canvas.x(chart.x.most), above);
    canvas.text(chart_margin, above + row_height / 2 + 4, shortened(rows[row], longest_label));
  }
  double within_row = 7 + lane / 2;
  for (const ChartSeries& series : chart.series) {
    for (const ChartPoint& point : series.points) {
      const double level = canvas.top() + row_height * point.y + within_row;
      if (point.band)
        canvas.rule(canvas.x(point.band->low), level, canvas.x(point.band->high), level,
                    colour_of(series));
      canvas.marker(series, canvas.x(point.x), level, point.name);
    }
    within_row += lane;
  }
  return canvas.finish();
}

std::string bar_chart(const Chart& chart, const std::vector<std::string>& rows,
                      const std::vector<std::size_t>& styles, const std::vector<BarPanel>& panels) {
  constexpr double width = 1068;
  constexpr double row_height = 19;
  constexpr double room_for_figure = 56;
  constexpr std::size_t longest_label = 48;
  std::size_t letters = 0;
  for (const std::string& row : rows) letters = std::max(letters, count_characters(row));
  const double left = chart_margin + 20 + 6 * static_cast<double>(std::min(letters, longest_label));
  const double panel_width = (width - left) / static_cast<double>(panels.size());
  // The canvas keeps room for an axis, which this has no need of.
  Canvas canvas{chart, width, left, row_height * static_cast<double>(rows.size()) - 30, false};
  const auto middle_of = [&](std::size_t row) {
    return canvas.top() + 10 + row_height * (static_cast<double>(row) + 0.5);
  };
  for (std::size_t row = 0; row < rows.size(); ++row) {
    const double above = middle_of(row) - row_height / 2;
    canvas.rule(chart_margin, above, width - chart_margin, above);
    canvas.marker(chart.series[styles[row]], chart_margin + 5, middle_of(row));
    canvas.text(chart_margin + 16, middle_of(row) + 4, shortened(rows[row], longest_label));
  }
  double origin = left;
  for (const BarPanel& panel : panels) {
    canvas.text(origin, canvas.top() + 4, panel.title, R"(font-weight="bold")");
    const auto reach = [](const ChartPoint& bar) { return bar.band ? bar.band->high : bar.x; };
    double most = panel.percent ? 1 : 1e-9;
    for (const auto& bar : panel.bars) most = std::max(most, bar ? reach(*bar) : 0);
    const auto x = [&](double value) {
      return origin + (panel_width - room_for_figure) * value / most;
    };
    for (std::size_t row = 0; row < rows.size(); ++row) {
      const std::optional<ChartPoint>& bar = panel.bars[row];
      if (!bar) continue;
      const double level = middle_of(row);
      canvas.path(
          fmt::format("M{:.1f} {:.1f}H{:.1f}v12H{:.1f}z", origin, level - 6, x(bar->x), origin),
          fmt::format(R"(fill="{}" opacity="0.5")", colour_of(chart.series[styles[row]])));
      if (bar->band) canvas.rule(x(bar->band->low), level, x(bar->band->high), level, "#1f2933");
      canvas.text(x(reach(*bar)) + 5, level + 4, bar->name);
    }
    origin += panel_width;
  }
  return canvas.finish();
}

}  // namespace notspot
