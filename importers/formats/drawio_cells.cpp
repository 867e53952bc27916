#include "importers/formats/drawio_cells.h"

#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "importers/labels.h"

namespace notspot {
namespace {

// "rhombus;html=1". Bare names, which are mostly shapes, gather under the empty key.
std::map<std::string, std::string> parse_drawio_style(std::string_view text) {
  std::map<std::string, std::string> style;
  while (!text.empty()) {
    const std::string_view item = text.substr(0, text.find(';'));
    text.remove_prefix(std::min(text.size(), item.size() + 1));
    if (const std::size_t equals = item.find('='); equals != std::string_view::npos)
      style[std::string{item.substr(0, equals)}] = item.substr(equals + 1);
    else
      style[""].append(item).append(" ");
  }
  return style;
}

// "%name%" stands for the property of that name.
std::string with_placeholders_filled(std::string_view label, pugi::xml_node holder) {
  constexpr std::size_t longest = 10'000;
  std::string filled;
  for (std::size_t open = 0; (open = label.find('%')) != label.npos && filled.size() < longest;) {
    const std::size_t close = label.find('%', open + 1);
    if (close == std::string_view::npos) break;
    const auto value =
        holder.attribute(std::string{label.substr(open + 1, close - open - 1)}.c_str());
    filled.append(label.substr(0, value ? open : close)).append(value.value());
    label.remove_prefix(value ? close + 1 : close);
  }
  return filled.append(label);
}

// `holder` is the cell itself, or the <object> that gives it properties.
DrawioCell read_drawio_cell(pugi::xml_node holder, pugi::xml_node element, const Location& where) {
  DrawioCell cell{.id = holder.attribute("id").value(),
                  .label = holder.attribute(holder == element ? "value" : "label").value(),
                  .style = parse_drawio_style(element.attribute("style").value()),
                  .is_vertex = element.attribute("vertex").as_bool(),
                  .is_edge = element.attribute("edge").as_bool(),
                  .where = where};
  if (holder.attribute("placeholders").as_bool())
    cell.label = with_placeholders_filled(cell.label, holder);
  if (cell.styled("html") == "1" || cell.styled("whiteSpace") == "wrap")
    cell.label = html_to_text(cell.label);
  cell.label = one_line(cell.label);
  for (const pugi::xml_attribute property : holder.attributes())
    read_setting(cell.settings, property.name(), property.value(), where);

  const pugi::xml_node geometry = child_named(element, "mxGeometry");
  cell.box = box_of(geometry);
  cell.is_relative = geometry.attribute("relative").as_bool();
  for (const pugi::xml_node point : children_named(geometry, "mxPoint")) {
    const std::string_view as = point.attribute("as").value();
    if (as == "sourcePoint") cell.source.point = box_of(point).centre();
    if (as == "targetPoint") cell.target.point = box_of(point).centre();
  }
  return cell;
}

// The file gives each place from the corner of the parent.
void place_on_page(std::vector<DrawioCell>& cells) {
  std::vector<DiagramPoint> origins;
  for (const DrawioCell& cell : cells) {
    DiagramPoint& origin = origins.emplace_back();
    std::size_t depth = 0;
    for (auto above = cell.parent; above; above = cells[*above].parent) {
      check_nesting(++depth, cell.where);
      origin.x += cells[*above].box.x;
      origin.y += cells[*above].box.y;
    }
  }
  for (CellId id = 0; id < cells.size(); ++id) {
    cells[id].box.x += origins[id].x;
    cells[id].box.y += origins[id].y;
    for (DrawioEnd* end : {&cells[id].source, &cells[id].target})
      if (end->point) end->point = {end->point->x + origins[id].x, end->point->y + origins[id].y};
  }
}

pugi::xml_node cell_element(pugi::xml_node holder) {
  return local_name(holder) == "mxCell" ? holder : child_named(holder, "mxCell");
}

// With a layer or a shape, draw.io hides what is in it and the arrows that end on it.
std::set<pugi::xml_node> hidden_cells(const XmlDocument& xml, pugi::xml_node root,
                                      std::vector<Diagnostic>& warnings) {
  std::multimap<std::string_view, pugi::xml_node> hidden_with;
  std::vector<pugi::xml_node> marked;
  for (const pugi::xml_node holder : root.children()) {
    const pugi::xml_node element = cell_element(holder);
    for (const char* attribute : {"parent", "source", "target"})
      if (const std::string_view id = element.attribute(attribute).value(); !id.empty())
        hidden_with.emplace(id, holder);
    if (!element.attribute("visible").as_bool(true)) marked.push_back(holder);
  }
  std::set<pugi::xml_node> hidden;
  for (const pugi::xml_node first : marked) {
    const std::size_t before = hidden.size();
    for (std::vector<pugi::xml_node> open{first}; !open.empty();) {
      const pugi::xml_node holder = open.back();
      open.pop_back();
      if (!hidden.insert(holder).second) continue;
      const auto [begin, end] = hidden_with.equal_range(holder.attribute("id").value());
      for (auto other = begin; other != end; ++other) open.push_back(other->second);
      hidden_with.erase(begin, end);
    }
    const DrawioCell cell = read_drawio_cell(first, cell_element(first), xml.at(first));
    const bool is_layer = !cell.is_vertex && !cell.is_edge;
    if (hidden.size() - before > (is_layer ? 1 : 0)) {
      warnings.push_back({cell.where,
                          fmt::format("the hidden {} '{}' was left out",
                                      is_layer       ? "layer"
                                      : cell.is_edge ? "arrow"
                                                     : "shape",
                                      cell.label.empty() ? cell.id : cell.label),
                          "to import it, show it in draw.io"});
    }
  }
  return hidden;
}

}  // namespace

std::string_view DrawioCell::styled(const std::string& key) const {
  const auto found = style.find(key);
  return found == style.end() ? std::string_view{} : found->second;
}

bool DrawioCell::looks_like(std::string_view word) const {
  return styled("").find(word) != std::string_view::npos ||
         styled("shape").find(word) != std::string_view::npos;
}

std::vector<DrawioCell> read_drawio_cells(const XmlDocument& xml, pugi::xml_node model) {
  std::vector<Diagnostic> unheard;
  return read_drawio_cells(xml, model, unheard);
}

std::vector<DrawioCell> read_drawio_cells(const XmlDocument& xml, pugi::xml_node model,
                                          std::vector<Diagnostic>& warnings) {
  const std::set<pugi::xml_node> hidden = hidden_cells(xml, child_named(model, "root"), warnings);
  std::vector<DrawioCell> cells;
  std::vector<pugi::xml_node> elements;
  std::map<std::string, CellId> by_id;
  for (const pugi::xml_node holder : child_named(model, "root").children()) {
    const pugi::xml_node element = cell_element(holder);
    if (!element || hidden.contains(holder)) continue;
    elements.push_back(element);
    cells.push_back(read_drawio_cell(holder, element, xml.at(holder)));
    if (!cells.back().id.empty()) by_id.emplace(cells.back().id, cells.size() - 1);
  }
  for (CellId id = 0; id < cells.size(); ++id) {
    // Layers are neither shapes nor arrows.
    const auto named = [&](const char* attribute) -> std::optional<CellId> {
      const auto found = by_id.find(elements[id].attribute(attribute).value());
      if (found == by_id.end()) return std::nullopt;
      const DrawioCell& other = cells[found->second];
      return other.is_vertex || other.is_edge ? std::optional{found->second} : std::nullopt;
    };
    cells[id].parent = named("parent");
    cells[id].source.cell = named("source");
    cells[id].target.cell = named("target");
  }
  place_on_page(cells);
  return cells;
}

}  // namespace notspot
