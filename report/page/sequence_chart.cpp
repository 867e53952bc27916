#include "report/page/sequence_chart.h"

#include <fmt/core.h>

#include <algorithm>

#include "report/quoting.h"

namespace notspot {
namespace {

class ChartPainter {
 public:
  explicit ChartPainter(const SequenceChart& chart)
      : chart_{chart},
        count_{static_cast<int>(std::max<std::size_t>(chart.lifelines.size(), 1))},
        spacing_{std::clamp(chart.span / std::max(count_ - 1, 1), 200, 420)},
        width_{std::max(x_of(count_ - 1) + 110, 640)} {}

  void draw(const ChartRow& row) {
    y_ += row.kind == ChartRow::Kind::close ? 8 : row_height;
    if (!row.margin.empty()) text("faint", 2, y_, row.margin, first_x - 20);
    switch (row.kind) {
      case ChartRow::Kind::message: return message(row);
      case ChartRow::Kind::note: return note(row);
      case ChartRow::Kind::band: return band(row.text);
      case ChartRow::Kind::open: frames_.push_back(y_ - 14); return caption(row.text);
      case ChartRow::Kind::divide:
        body_ += fmt::format(R"(<path class="divide" d="M{} {}H{}"/>)", left(), y_ - 14, right());
        return caption(row.text);
      case ChartRow::Kind::close: return close_frame();
    }
  }

  std::string finish() {
    while (!frames_.empty()) draw({.kind = ChartRow::Kind::close});
    const int height = y_ + 16;
    const std::string rows = std::exchange(body_, {});
    for (int i = 0; i < std::ssize(chart_.lifelines); ++i) {
      body_ += fmt::format(R"(<path class="life" d="M{0} 26V{1}"/>)"
                           R"(<rect class="head" x="{2}" y="2" width="160" height="24" rx="4"/>)",
                           x_of(i), height, x_of(i) - 80);
      text("name middle", x_of(i), 18, chart_.lifelines[i], 156);
    }
    return fmt::format(R"(<div class="chart"><svg width="{0}" height="{1}" viewBox="0 0 {0} {1}" )"
                       R"(role="img" aria-label="Message sequence chart">{2}{3}</svg></div>)"
                       "\n",
                       width_, height, body_, rows);
  }

 private:
  static constexpr int row_height = 24;
  static constexpr int first_x = 200;
  static constexpr int letter_width = 7;

  int x_of(std::size_t lifeline) const { return first_x + static_cast<int>(lifeline) * spacing_; }
  int inset() const { return 6 * std::min(static_cast<int>(frames_.size()), 12); }
  int left() const { return inset(); }
  int right() const { return width_ - inset(); }

  // What does not fit is left to the tooltip.
  void text(std::string_view style, int x, int y, const std::string& words, int room) {
    const std::string shown = shortened(words, room / letter_width);
    body_ += fmt::format(
        R"(<text class="{}" x="{}" y="{}">{}{}</text>)", style, x, y, markup_text(shown),
        shown == words ? "" : "<title>" + markup_text(shortened(words, 2000)) + "</title>");
  }

  void message(const ChartRow& row) {
    const int from = x_of(row.from);
    const int to = x_of(row.to);
    if (from == to) {
      body_ +=
          fmt::format(R"(<path class="arrow" d="M{} {}h20v10h-20m6 -3l-6 3l6 3"/>)", from, y_ - 9);
      return text("", from + 26, y_, row.text, width_ - from - 30);
    }
    const int back = from < to ? -8 : 8;
    body_ += fmt::format(R"(<path class="arrow" d="M{} {}H{}m{} -4l{} 4l{} 4"/>)", from, y_ + 3, to,
                         back, -back, back);
    text("middle", (from + to) / 2, y_ - 2, row.text, std::abs(to - from) - 12);
  }

  void note(const ChartRow& row) {
    const int room =
        std::min(width_ - first_x - 60, static_cast<int>(row.text.size() + 1) * letter_width);
    const int x = std::min(x_of(row.from) - 30, width_ - room - 10);
    body_ += fmt::format(R"(<rect class="box {}" x="{}" y="{}" width="{}" height="18" rx="3"/>)",
                         to_string(row.tone.value_or(Verdict::none)), x, y_ - 13,
                         std::max(room + 6, 60));
    text("", x + 6, y_, row.text, room);
  }

  void band(const std::string& words) {
    body_ += fmt::format(R"(<rect class="band" x="{}" y="{}" width="{}" height="18"/>)",
                         first_x - 80, y_ - 13, width_ - first_x + 60);
    text("middle name", (first_x + width_ - 100) / 2, y_, words, width_ - first_x);
  }

  void caption(const std::string& words) {
    text("caption", left() + 5, y_, words, right() - left() - 10);
  }

  void close_frame() {
    if (frames_.empty()) return;
    body_ += fmt::format(R"(<rect class="frame" x="{}" y="{}" width="{}" height="{}"/>)", left(),
                         frames_.back(), right() - left(), y_ + 2 - frames_.back());
    frames_.pop_back();
  }

  const SequenceChart& chart_;
  int count_;
  int spacing_;
  int width_;
  int y_ = 26;
  std::vector<int> frames_;  // The top of each that is open.
  std::string body_;
};

}  // namespace

std::size_t SequenceChart::lifeline(const std::string& name) {
  const std::size_t position = std::ranges::find(lifelines, name) - lifelines.begin();
  if (position == lifelines.size()) lifelines.push_back(name);
  return position;
}

std::string sequence_chart_svg(const SequenceChart& chart, std::size_t most_rows) {
  ChartPainter painter{chart};
  for (std::size_t i = 0; i < std::min(chart.rows.size(), most_rows); ++i)
    painter.draw(chart.rows[i]);
  if (chart.rows.size() > most_rows)
    painter.draw(
        {ChartRow::Kind::band, "and " + counted(chart.rows.size() - most_rows, "more row")});
  return painter.finish();
}

}  // namespace notspot
