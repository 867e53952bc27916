#include "report/page/sequence_chart.h"

#include <fmt/core.h>

#include <algorithm>

#include "base/text/text.h"
#include "report/quoting.h"

namespace notspot {
namespace {

struct ChartLines {
  std::vector<std::string> lines;
  int columns = 0;  // Of the longest.
  bool cut = false;
};

// Breaks after a space where there is one in the line's second half.
ChartLines chart_lines(const std::string& words, int room, std::size_t most_lines) {
  const std::string text = printable(shortened(words, 1000));
  ChartLines wrapped;
  for (std::string_view rest = text; !rest.empty() && !wrapped.cut;) {
    std::size_t end = 0;
    int columns = 0;
    for (; end < rest.size(); ++end) {
      const auto byte = static_cast<unsigned char>(rest[end]);
      if ((byte & 0xC0) == 0x80) continue;
      if (columns >= room) break;
      columns += byte >= 0xE3 ? 2 : 1;  // From U+3000 on, most characters are wide.
    }
    wrapped.cut = end < rest.size() && wrapped.lines.size() + 1 == most_lines;
    if (const std::size_t space = rest.rfind(' ', end);
        end < rest.size() && space < end && space > end / 2)
      end = space + 1;
    wrapped.lines.push_back(std::string{rest.substr(0, end)} + (wrapped.cut ? "…" : ""));
    wrapped.columns = std::max(wrapped.columns, columns + (wrapped.cut ? 1 : 0));
    rest.remove_prefix(end);
  }
  if (wrapped.lines.empty()) wrapped.lines.emplace_back();
  return wrapped;
}

class ChartPainter {
 public:
  explicit ChartPainter(const SequenceChart& chart)
      : chart_{chart},
        count_{static_cast<int>(std::max<std::size_t>(chart.lifelines.size(), 1))},
        spacing_{std::clamp(chart.span / std::max(count_ - 1, 1), 200, 560)},
        width_{std::max(x_of(count_ - 1) + 110, 640)} {}

  void draw(const ChartRow& row) {
    using Kind = ChartRow::Kind;
    const bool bare = row.kind == Kind::close || (row.kind == Kind::divide && row.text.empty());
    y_ += bare ? 8 : row_height;
    if (!row.margin.empty()) line("faint", 2, row.margin, margin_width);
    switch (row.kind) {
      case Kind::message: return message(row, "arrow");
      case Kind::unread: return message(row, "arrow unread");
      case Kind::note: return note(row);
      case Kind::band: return band(row.text);
      case Kind::down: shades_.push_back(y_); return band(row.text);
      case Kind::up: end_shade(); return band(row.text);
      case Kind::open: frames_.push_back(y_ - 14); return caption(row.text);
      case Kind::divide:
        body_ += fmt::format(R"(<path class="divide" d="M{} {}H{}"/>)", left(),
                             bare ? y_ + 2 : y_ - 14, right());
        return caption(row.text);
      case Kind::close: return close_frame();
    }
  }

  std::string finish() {
    while (!frames_.empty()) draw({.kind = ChartRow::Kind::close});
    y_ += 16;
    while (!shades_.empty()) end_shade();
    const int height = std::exchange(y_, 18);
    const std::string rows = std::exchange(body_, shading_);
    for (int i = 0; i < std::ssize(chart_.lifelines); ++i) {
      body_ += fmt::format(R"(<path class="life" d="M{0} 26V{1}"/>)"
                           R"(<rect class="head" x="{2}" y="2" width="160" height="24" rx="4"/>)",
                           x_of(i), height, x_of(i) - 80);
      line("name middle", x_of(i), chart_.lifelines[i], 156);
    }
    return fmt::format(R"(<div class="chart"><svg width="{0}" height="{1}" viewBox="0 0 {0} {1}" )"
                       R"(role="img" aria-label="Message sequence chart">{2}{3}</svg></div>)"
                       "\n",
                       width_, height, body_, rows);
  }

 private:
  static constexpr int row_height = 24;
  static constexpr int line_height = 14;
  static constexpr std::size_t most_lines = 4;
  static constexpr int margin_width = 80;
  static constexpr int first_x = 200;
  static constexpr int letter_width = 7;

  int x_of(std::size_t lifeline) const { return first_x + static_cast<int>(lifeline) * spacing_; }
  int inset() const { return 6 * std::min(static_cast<int>(frames_.size()), 12); }
  int left() const { return inset(); }
  int right() const { return width_ - inset(); }

  static ChartLines fitted(const std::string& words, int room, std::size_t lines = most_lines) {
    return chart_lines(words, std::max(room / letter_width - 1, 1), lines);
  }

  // Goes down to the last line. What does not fit is left to the tooltip.
  void text(std::string_view style, int x, const ChartLines& shown, const std::string& words) {
    if (shown.cut) body_ += "<g><title>" + markup_text(shortened(words, 2000)) + "</title>";
    y_ -= line_height;
    for (const std::string& one : shown.lines) {
      y_ += line_height;
      body_ += fmt::format(R"(<text class="{}" x="{}" y="{}">{}</text>)", style, x, y_,
                           markup_text(one));
    }
    if (shown.cut) body_ += "</g>";
  }

  void line(std::string_view style, int x, const std::string& words, int room) {
    if (!words.empty()) text(style, x, fitted(words, room, 1), words);
  }

  void message(const ChartRow& row, std::string_view style) {
    const int from = x_of(row.from);
    const int to = x_of(row.to);
    if (from == to) {
      body_ += fmt::format(R"(<path class="{}" d="M{} {}h20v10h-20m6 -3l-6 3l6 3"/>)", style, from,
                           y_ - 9);
      return text("label", from + 26, fitted(row.text, width_ - from - 30), row.text);
    }
    text("label middle", (from + to) / 2, fitted(row.text, std::abs(to - from) - 12), row.text);
    const int back = from < to ? -8 : 8;
    body_ += fmt::format(R"(<path class="{}" d="M{} {}H{}m{} -4l{} 4l{} 4"/>)", style, from, y_ + 6,
                         to, back, -back, back);
    y_ += 2;
  }

  // Centred on its lifeline, as far as the edges allow.
  void note(const ChartRow& row) {
    const ChartLines shown = fitted(row.text, 540);
    const int width = shown.columns * letter_width + 12;
    const int x = std::max(std::min(x_of(row.from) - width / 2, right() - 6 - width), margin_width);
    body_ += fmt::format(R"(<rect class="box {}" x="{}" y="{}" width="{}" height="{}" rx="3"/>)",
                         to_string(row.tone.value_or(Verdict::none)), x, y_ - 13, width,
                         4 + line_height * std::ssize(shown.lines));
    text("", x + 6, shown, row.text);
  }

  void band(const std::string& words) {
    body_ += fmt::format(R"(<rect class="band" x="{}" y="{}" width="{}" height="18"/>)",
                         margin_width, y_ - 13, width_ - margin_width);
    line("middle name", (margin_width + width_) / 2, words, width_ - margin_width);
  }

  void end_shade() {
    if (shades_.empty()) return;
    shading_ +=
        fmt::format(R"(<rect class="shade" x="{}" y="{}" width="{}" height="{}"/>)", margin_width,
                    shades_.back(), width_ - margin_width, y_ - shades_.back());
    shades_.pop_back();
  }

  void caption(const std::string& words) {
    line("caption", left() + 5, words, right() - left() - 10);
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
  std::vector<int> shades_;  // Likewise.
  std::string shading_;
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
