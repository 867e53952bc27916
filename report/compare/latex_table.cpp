// A table as plain LaTeX, which needs no package and fits the text of an A4 article.
//
// Without a package nothing can be scaled or broken over pages, so the layout is worked out here.
// Where a table is too wide, its leading labels become headings over their rows, long text wraps,
// and what is still too wide continues in a second table. A long one comes in pieces of a page.
#include <fmt/core.h>

#include <algorithm>
#include <cctype>
#include <cmath>
#include <map>

#include "base/lists.h"
#include "base/text/text.h"
#include "report/compare/table.h"
#include "report/quoting.h"

namespace notspot {
namespace {

// In points, for type of 8 pt. The narrowest standard text is 345 pt wide and 550 pt high.
constexpr double text_width = 340;
constexpr double column_gap = 6;
constexpr double widest_text = 120;  // Of one column, where the table is too wide.
constexpr std::size_t lines_on_a_page = 50;

// At least the width in Computer Modern.
double width_of(char c) {
  const auto byte = static_cast<unsigned char>(c);
  const auto among = [&](std::string_view set) { return set.find(c) != std::string_view::npos; };
  if (byte >= 0x80) return 4.5;  // A letter has two bytes or more.
  if (among("ijl.,:;!'[]|")) return 2.7;
  if (among(" -frst()")) return 3.4;
  if (std::isdigit(byte) || among("acegoz/")) return 4.3;
  if (std::islower(byte) && !among("mw")) return 4.8;
  return among("WM") ? 8.8 : 7.1;
}

double width_of(std::string_view text) {
  double width = 0;
  for (const char c : text) width += width_of(c);
  return width;
}

std::string latex_text(std::string_view text) {
  // At the start of a row, [ and * would be taken for arguments of the line break before it.
  static const std::map<char, std::string> escapes{{'\\', "\\textbackslash{}"},
                                                   {'~', "\\textasciitilde{}"},
                                                   {'^', "\\textasciicircum{}"},
                                                   {'<', "\\textless{}"},
                                                   {'>', "\\textgreater{}"},
                                                   {'|', "\\textbar{}"},
                                                   {'[', "{[}"},
                                                   {'*', "{*}"}};
  std::string out;
  for (const char c : text) {
    if (std::string_view{"#$%&_{}"}.find(c) != std::string_view::npos) out += '\\';
    if (c == '-' && out.ends_with('-')) out += "{}";  // Two would make a dash.
    out += escapes.contains(c) ? escapes.at(c) : std::string{c};
  }
  return out;
}

// Each ends with the space or sign after which a line may break.
std::vector<std::string> words_of(std::string_view text) {
  std::vector<std::string> words(1);
  for (const char c : text) {
    words.back() += c;
    if (c == ' ' || c == '-' || c == '+' || c == '/') words.emplace_back();
  }
  return words;
}

// A word that is too long for a line is broken anywhere.
std::vector<std::string> wrapped(std::string_view text, double width) {
  std::vector<std::string> lines(1);
  for (const std::string& word : words_of(text)) {
    if (!lines.back().empty() && width_of(lines.back()) + width_of(trimmed(word)) > width + 0.01)
      lines.emplace_back();
    for (const char c : word) {
      const bool begins_letter = c != ' ' && (static_cast<unsigned char>(c) & 0xc0) != 0x80;
      if (begins_letter && !lines.back().empty() && width_of(lines.back() + c) > width + 0.01)
        lines.emplace_back();
      lines.back() += c;
    }
  }
  return lines;
}

// `position` is the line, top or bottom, that stands level with its neighbours.
std::string stacked(const std::vector<std::string>& lines, char alignment, char position) {
  const auto cells = mapped(lines, [](auto& line) { return latex_text(trimmed(line)); });
  if (cells.size() == 1) return cells[0];
  return fmt::format("\\begin{{tabular}}[{}]{{@{{}}{}@{{}}}}{}\\end{{tabular}}", position,
                     alignment, joined(cells, "\\\\"));
}

struct LatexColumn {
  std::string title;
  bool is_text = false;
  std::vector<std::string> cells;  // As plain text.
  double width = 0;
};

// With as many decimals as the column's most exact figure has.
std::vector<std::string> even_figures(const ReportTable& table, std::size_t column,
                                      std::size_t rows) {
  const ReportColumn::Format format = table.columns[column].format;
  const std::string sign = format == ReportColumn::Format::percent ? "%" : "";
  std::vector<std::string> figures;
  std::size_t decimals = 0;
  for (std::size_t row = 0; row < rows; ++row) {
    const ReportCell& cell = table.rows[row].cells[column];
    figures.push_back(std::isnan(cell.number) ? cell.text : format_figure(cell.number, format));
    if (const std::size_t point = figures.back().find('.'); point != std::string::npos)
      decimals = std::max(decimals, figures.back().size() - sign.size() - point - 1);
  }
  for (std::size_t row = 0; row < rows && decimals > 0; ++row) {
    const double value = table.rows[row].cells[column].number;
    if (!std::isfinite(value)) continue;
    std::string& figure = figures[row];
    // A percentage keeps its rounding, which never turns "nearly all" into all.
    if (!sign.empty() && figure.find('.') == std::string::npos)
      figure.insert(figure.size() - 1, ".0");
    if (sign.empty()) figure = fmt::format("{:.{}f}", figure == "0" ? 0 : value, decimals);
  }
  return figures;
}

LatexColumn latex_column(const ReportTable& table, std::size_t position, std::size_t rows) {
  LatexColumn column{printable(table.columns[position].title),
                     table.columns[position].format == ReportColumn::Format::text};
  if (!column.is_text) column.cells = even_figures(table, position, rows);
  for (std::size_t row = 0; column.is_text && row < rows; ++row)
    column.cells.push_back(shortened(printable(table.rows[row].cells[position].text), 300));
  for (const std::string& word : words_of(column.title))
    column.width = std::clamp(width_of(trimmed(word)), column.width, widest_text);
  constexpr double longer_as_minus = 3.3;
  for (const std::string& cell : column.cells)
    column.width =
        std::max(column.width, width_of(cell) + (cell.starts_with('-') ? longer_as_minus : 0));
  return column;
}

using LatexColumns = std::vector<LatexColumn>;

double width_of(const LatexColumns& columns) {
  double width = -column_gap;
  for (const LatexColumn& column : columns) width += column.width + column_gap;
  return width;
}

class LatexLayout {
 public:
  explicit LatexLayout(const ReportTable& table)
      : rows_{std::min(table.rows.size(), most_rows_in_latex)} {
    for (std::size_t i = 0; i < table.columns.size(); ++i)
      columns_.push_back(latex_column(table, i, rows_));
    while (width_of(columns_) > text_width && count_labels() > 1) {
      headings_.push_back(std::move(columns_.front()));
      columns_.erase(columns_.begin());
    }
    if (width_of(columns_) > text_width)
      for (LatexColumn& column : columns_)
        if (column.is_text) column.width = std::min(column.width, widest_text);
  }

  std::vector<std::string> tabulars() const {
    std::vector<std::string> all;
    for (const LatexColumns& part : parts()) add_pages(part, all);
    return all;
  }

 private:
  std::ptrdiff_t count_labels() const {
    return std::ranges::find(columns_, false, &LatexColumn::is_text) - columns_.begin();
  }

  // Each repeats the first column. The two ends of an interval stay with their figure.
  std::vector<LatexColumns> parts() const {
    std::vector<LatexColumns> parts{{columns_.front()}};
    for (auto next = columns_.begin() + 1; next != columns_.end();) {
      const auto end = std::find_if(next + 1, columns_.end(), [](const LatexColumn& column) {
        return column.title != "95% from" && column.title != "to";
      });
      const LatexColumns more{next, end};
      if (parts.back().size() > 1 &&
          width_of(parts.back()) + column_gap + width_of(more) > text_width)
        parts.push_back({columns_.front()});
      parts.back().insert(parts.back().end(), more.begin(), more.end());
      next = end;
    }
    return parts;
  }

  std::string heading_of(std::size_t row) const {
    return joined(mapped(headings_, [&](auto& c) { return c.title + ": " + c.cells[row]; }), "; ");
  }

  // Adds its height to `lines`. With no row, it is that of the titles.
  static std::string line_of(const LatexColumns& columns, std::optional<std::size_t> row,
                             std::size_t& lines) {
    std::vector<std::string> cells;
    std::size_t height = 1;
    for (const LatexColumn& column : columns) {
      const std::string& text = row ? column.cells[*row] : column.title;
      if (row && !column.is_text) {
        cells.push_back(text.starts_with('-') ? "$-$" + latex_text(text.substr(1))
                                              : latex_text(text));
        continue;
      }
      const std::vector<std::string> own = wrapped(text, column.width);
      height = std::max(height, own.size());
      cells.push_back(stacked(own, column.is_text ? 'l' : 'r', row ? 't' : 'b'));
    }
    lines += height;
    return joined(cells, " & ") + " \\\\\n";
  }

  void add_pages(const LatexColumns& columns, std::vector<std::string>& pages) const {
    std::string alignment;
    for (const LatexColumn& column : columns) alignment += column.is_text ? 'l' : 'r';
    std::size_t title_lines = 0;
    const std::string opening =
        fmt::format("\\begin{{tabular}}{{@{{}}{}@{{}}}}\n\\hline\n{}\\hline\n", alignment,
                    line_of(columns, std::nullopt, title_lines));
    std::size_t row = 0;
    do {
      std::string page = opening;
      std::size_t lines = title_lines;
      for (const std::size_t first = row; row < rows_; ++row) {
        std::string more;
        if (!headings_.empty() && (row == first || heading_of(row) != heading_of(row - 1))) {
          // Italics are a little wider. A narrow table is not stretched to its headings' width.
          const auto own =
              wrapped(heading_of(row), std::max(width_of(columns), text_width / 2) * 0.9);
          for (const std::string& line : own)
            more += fmt::format("\\multicolumn{{{}}}{{@{{}}l@{{}}}}{{\\textit{{{}}}}} \\\\\n",
                                columns.size(), latex_text(trimmed(line)));
          lines += own.size();
        }
        more += line_of(columns, row, lines);
        if (row > first && lines > lines_on_a_page) break;
        page += more;
      }
      pages.push_back(page + "\\hline\n\\end{tabular}");
    } while (row < rows_);
  }

  std::size_t rows_;
  LatexColumns headings_;
  LatexColumns columns_;
};

}  // namespace

std::string table_latex(const ReportTable& table) {
  if (table.columns.empty()) return {};
  return fmt::format(
      "% {}\n\\par\\begingroup\\fontsize{{8}}{{9.5}}\\selectfont\\setlength{{\\tabcolsep}}{{3pt}}\n"
      "\\noindent{}\n\\par\\endgroup\n",
      latex_text(printable(table.title)),
      joined(LatexLayout{table}.tabulars(), "\n\\par\\medskip\\noindent"));
}

}  // namespace notspot
