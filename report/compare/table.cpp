#include "report/compare/table.h"

#include <fmt/core.h>

#include <cmath>
#include <nlohmann/json.hpp>

#include "base/formats/csv_writer.h"
#include "base/lists.h"
#include "base/text/text.h"
#include "base/text/units.h"
#include "report/page/html.h"
#include "report/quoting.h"

namespace notspot {
namespace {

using ColumnFormat = ReportColumn::Format;

constexpr std::size_t most_rows_shown = 300;
constexpr std::size_t most_rows_in_csv = 50'000;

std::string cell_text(const ReportCell& cell, ColumnFormat format) {
  return std::isnan(cell.number) ? cell.text : format_figure(cell.number, format);
}

std::string cell_html(const ReportCell& cell, ColumnFormat format) {
  const std::string text = markup_text(shortened(cell_text(cell, format), 400));
  if (format == ColumnFormat::text) return "<td>" + text + "</td>";
  if (format != ColumnFormat::tally) return "<td class=\"n\">" + text + "</td>";
  return text == "0" ? "<td class=\"n faint\">·</td>" : "<td class=\"n hit\">" + text + "</td>";
}

}  // namespace

std::vector<ReportColumn> factor_columns(const std::vector<std::string>& keys,
                                         const std::vector<ReportColumn>& rest) {
  auto columns = mapped(keys, [](auto& key) { return ReportColumn{key, key, ColumnFormat::text}; });
  columns.insert(columns.end(), rest.begin(), rest.end());
  return columns;
}

std::string format_figure(double value, ColumnFormat format) {
  if (!std::isfinite(value)) return "never";
  if (format == ColumnFormat::score) return fmt::format("{:.3f}", value);
  const bool percent = format == ColumnFormat::percent;
  const int decimals = percent || std::abs(value) >= 100 ? 1 : std::abs(value) < 1 ? 3 : 2;
  std::string text = fmt::format("{:.{}f}", percent ? value * 100 : value, decimals);
  text.erase(text.find_last_not_of('0') + 1);
  if (text.ends_with('.')) text.pop_back();
  if (text == "-0") text = "0";
  // Rounding must not turn "nearly all" into all, nor "a little" into none.
  if (percent && text == "100" && value < 1 - 1e-9) text = "99.9";
  if (percent && text == "0" && value > 1e-9) text = "0.1";
  return percent ? text + "%" : text;
}

std::string table_csv(const ReportTable& table) {
  auto cells = mapped(table.columns, [](const auto& column) { return tidy_cell(column.key); });
  std::string out = joined(cells, ",") + "\n";
  for (std::size_t row = 0; row < std::min(table.rows.size(), most_rows_in_csv); ++row) {
    cells.clear();
    for (const ReportCell& cell : table.rows[row].cells)
      cells.push_back(std::isfinite(cell.number) ? fmt::format("{:.10g}", cell.number)
                                                 : tidy_cell(cell.text));
    out += joined(cells, ",") + "\n";
  }
  return out;
}

std::string table_html(const ReportTable& table) {
  std::string out = fmt::format(
      "<details class=\"table\" id=\"{}\"{}><summary><h3>{}</h3> <span class=\"faint\">{}</span>"
      "</summary>\n<p class=\"downloads\">{} {}</p>{}<div class=\"rows\" tabindex=\"0\">"
      "<table><thead><tr>",
      table.id, table.folded ? "" : " open", markup_text(table.title),
      counted(table.rows.size(), "row"),
      download_link("CSV", table.id + ".csv", "text/csv", table_csv(table)),
      download_link("LaTeX", table.id + ".tex", "application/x-tex", table_latex(table)),
      table.note.empty() ? "" : note_paragraph(table.note));
  for (const ReportColumn& column : table.columns)
    out += fmt::format("<th scope=\"col\"{}>{}</th>",
                       column.format == ColumnFormat::text ? "" : " class=\"n\"",
                       markup_text(column.title));
  out += "</tr></thead><tbody>\n";
  for (std::size_t row = 0; row < std::min(table.rows.size(), most_rows_shown); ++row) {
    out += "<tr>";
    for (std::size_t i = 0; i < table.columns.size(); ++i)
      out += cell_html(table.rows[row].cells.at(i), table.columns[i].format);
    out += "</tr>\n";
  }
  out += "</tbody></table></div>";
  if (table.rows.size() > most_rows_shown)
    out += note_paragraph(fmt::format(
        "These are the first {} rows. LaTeX has up to {}, CSV up to {}, and --json all.",
        most_rows_shown, most_rows_in_latex, most_rows_in_csv));
  return out + "</details>\n";
}

nlohmann::ordered_json table_json(const ReportTable& table) {
  auto rows = nlohmann::ordered_json::array();
  for (const ReportRow& row : table.rows) {
    auto& object = rows.emplace_back(nlohmann::ordered_json::object());
    for (std::size_t i = 0; i < table.columns.size(); ++i) {
      auto& value = object[table.columns[i].key];
      const auto& [text, number] = row.cells.at(i);
      if (table.columns[i].format == ColumnFormat::text)
        value = text;
      else if (number == std::round(number) && std::abs(number) < 1e15)
        value = std::llround(number);
      else if (std::isfinite(number))
        value = number;
    }
  }
  return rows;
}

std::string download_link(std::string_view label, std::string_view file, std::string_view type,
                          std::string_view content) {
  constexpr std::string_view harmless = ",.-_/:;=()@";
  constexpr std::string_view digits = "0123456789ABCDEF";
  std::string encoded;
  for (const char c : content) {
    const auto byte = static_cast<unsigned char>(c);
    if (std::isalnum(byte) || harmless.find(c) != std::string_view::npos)
      encoded += c;
    else
      encoded += {'%', digits[byte >> 4], digits[byte & 15]};
  }
  return fmt::format(R"(<a download="{}" href="data:{};charset=utf-8,{}">{}</a>)", file, type,
                     encoded, label);
}

}  // namespace notspot
