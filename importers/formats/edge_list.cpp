// A table with a row for each transition.
#include <fmt/core.h>

#include <algorithm>
#include <map>

#include "base/formats/csv_reader.h"
#include "base/text/spellings.h"
#include "base/text/spelt_times.h"
#include "importers/endpoints.h"
#include "importers/formats/readers.h"
#include "importers/labels.h"
#include "importers/look_alikes.h"

namespace notspot {
namespace {

namespace edge_column {
enum : std::size_t { from, to, id, label, guard, outage, duration, device };
}

const std::vector<CsvColumn> edge_list_columns{
    {{"from", "source", "src", "from step", "from state", "from node", "source node", "origin",
      "step", "state", "start", "current state"}},
    {{"to", "target", "dst", "dest", "destination", "to step", "to state", "to node", "target node",
      "next", "next step", "next state", "end"}},
    {{"id", "name"}, false},
    {{"label", "event", "trigger", "transition", "action"}, false},
    {{"guard", "condition"}, false},
    {{"outage", "outage probability"}, false},
    {{"duration"}, false},
    {{"device", "lane"}, false}};

// With no header, a row is "from, to" and perhaps an outage or a label.
const std::vector<CsvColumn> bare_edge_columns{{{"from"}}, {{"to"}}, {{"outage"}, false}};

// Prose has commas too, so only short cells in rows of even width pass.
bool is_bare_edge_list(const Source& source) {
  constexpr std::size_t longest_name = 60;
  std::size_t rows = 0;
  std::map<std::string, std::size_t> uses;
  try {
    for (CsvReader csv{source.text(), source.file(), bare_edge_columns, true}; csv.next(); ++rows) {
      for (const std::size_t column : {edge_column::from, edge_column::to}) {
        if (csv.text(column).empty() || csv.text(column).size() > longest_name) return false;
        // An unknown header is the only row whose names no other row has.
        if (rows == 0 || uses.contains(csv.text(column))) ++uses[csv.text(column)];
      }
    }
  } catch (const InputError&) {
    return false;
  }
  return std::any_of(uses.begin(), uses.end(), [](auto& use) { return use.second > 1; });
}

class EdgeListReader {
 public:
  explicit EdgeListReader(const Source& source)
      : has_header_{CsvReader::has_header(source.text(), edge_list_columns)},
        csv_{source.text(), source.file(), has_header_ ? edge_list_columns : bare_edge_columns,
             true} {
    if (!has_header_) {
      diagram_.warn(source.at(0), "there is no header, so the first row was read as a transition",
                    "name the columns 'from' and 'to'");
    }
    if (!csv_.other_headers().empty())
      diagram_.warn({source.file()}, "columns left out: " + quoted_names(csv_.other_headers(), 20));
  }

  Diagram read() {
    while (csv_.next()) has_header_ ? read_row() : read_bare_row();
    return std::move(diagram_);
  }

 private:
  NodeId node_in(std::size_t column) {
    DiagramNode node{.label = csv_.text(column), .where = csv_.where(column)};
    take_settings(node.label, node.settings, node.where);
    node.id = one_line(node.label);
    if (node.id.empty()) csv_.reject(column, "this row names no step here");
    if (node.id == "#N/A" || (node.id.starts_with('#') && node.id.ends_with('!')))
      csv_.reject(column, fmt::format("'{}' is a spreadsheet's error, not a step", node.id));
    const auto [known, fresh] = steps_.emplace(node.id, diagram_.nodes.size());
    if (!fresh) {
      settle(known->second, node.settings, column);
      return known->second;
    }
    if (const auto alike = look_alikes_.add(node.id))
      node.caveats.push_back(fmt::format("looks like '{}', but is another step", *alike));
    return diagram_.add(std::move(node));
  }

  void settle(NodeId step, const ElementSettings& given, std::size_t column) {
    DiagramNode& node = diagram_.nodes[step];
    const auto take = [&](auto& held, const auto& value, std::string_view what) {
      if (held && value && held != value)
        csv_.reject(column, fmt::format("an earlier row gives '{}' another {}", node.id, what));
      if (value) held = value;
    };
    take(node.settings.outage, given.outage, "outage");
    take(node.settings.duration, given.duration, "duration");
  }

  std::optional<double> outage_in(std::size_t column) {
    std::string text = csv_.text(column);
    if (!text.empty() && !text.ends_with('%') && csv_.unit(column) == "%") text += '%';
    ElementSettings settings;
    read_setting(settings, "outage", text, csv_.where(column));
    return settings.outage;
  }

  void put_in_lane(NodeId step, const std::string& name) {
    const auto [lane, fresh] = lanes_.emplace(name, diagram_.nodes.size());
    if (fresh) {
      diagram_.add(DiagramNode{
          .label = name, .role = NodeRole::lane, .where = csv_.where(edge_column::device)});
    }
    DiagramNode& node = diagram_.nodes[step];
    if (node.parent && node.parent != lane->second)
      csv_.reject(edge_column::device,
                  fmt::format("an earlier row gives '{}' another device", node.id));
    node.parent = lane->second;
  }

  // The duration and the device are those of the step that the row leaves. So is the outage of a
  // row that leads nowhere.
  void read_row() {
    const NodeId from = node_in(edge_column::from);
    if (!csv_.text(edge_column::device).empty()) put_in_lane(from, csv_.text(edge_column::device));
    if (!csv_.text(edge_column::duration).empty()) {
      const std::string& cell = csv_.text(edge_column::duration);
      if (const auto time = spelt_time(cell, DateOrder::day_first);
          time && time->colons == SpeltTime::Colons::two_parts) {
        diagram_.warn(csv_.where(edge_column::duration),
                      fmt::format("'{}' was taken for hours and minutes", cell),
                      "for minutes and seconds, write 0:01:30 or 90s");
      }
      const Duration duration = csv_.time(edge_column::duration);
      if (duration < Duration::zero() || !parse_duration(duration_token(duration)))
        csv_.reject(edge_column::duration, "a duration is from zero to ten years");
      settle(from, {.duration = duration}, edge_column::duration);
    }
    const ElementSettings settings{.outage = outage_in(edge_column::outage)};
    if (csv_.text(edge_column::to).empty()) return settle(from, settings, edge_column::outage);
    diagram_.add(DiagramEdge{.from = from,
                             .to = node_in(edge_column::to),
                             .name = csv_.text(edge_column::id),
                             .label = csv_.text(edge_column::label),
                             .guard = csv_.text(edge_column::guard),
                             .settings = settings,
                             .where = csv_.where(edge_column::from)});
  }

  void read_bare_row() {
    constexpr std::size_t third = 2;
    DiagramEdge edge{.from = node_in(edge_column::from),
                     .to = node_in(edge_column::to),
                     .where = csv_.where(edge_column::from)};
    const std::string& text = csv_.text(third);
    if (text.ends_with('%') || spelt_number(text, '.') || spelt_number(text, ','))
      edge.settings.outage = outage_in(third);
    else
      edge.label = text;
    diagram_.add(std::move(edge));
  }

  bool has_header_;
  CsvReader csv_;
  Diagram diagram_;
  std::map<std::string, NodeId> steps_;
  std::map<std::string, NodeId> lanes_;
  LookAlikes look_alikes_;
};

}  // namespace

bool is_edge_list(const Source& source) {
  return CsvReader::has_header(source.text(), edge_list_columns) || is_bare_edge_list(source);
}

Diagram read_edge_list(const Source& source) { return EdgeListReader{source}.read(); }

}  // namespace notspot
