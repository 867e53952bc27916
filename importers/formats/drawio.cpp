// draw.io files. A drawing has no grammar, so its meaning is read from shapes and places.
#include <fmt/core.h>

#include <algorithm>

#include "importers/endpoints.h"
#include "importers/formats/arrows.h"
#include "importers/formats/drawio_cells.h"
#include "importers/formats/readers.h"
#include "importers/labels.h"
#include "importers/packing.h"

namespace notspot {
namespace {

// Comparing places takes time with the square of the number of shapes.
constexpr std::size_t most_compared_shapes = 5000;

bool is_drawio_note(const DrawioCell& cell) {
  return cell.looks_like("note") || cell.looks_like("annotation") || cell.looks_like("callout");
}

bool is_drawio_text(const DrawioCell& cell) {
  return cell.styled("").starts_with("text ") || cell.looks_like("edgeLabel");
}

bool is_drawio_lane(const DrawioCell& cell) {
  return cell.looks_like("swimlane") || cell.looks_like("pool") || cell.looks_like("table");
}

bool has_arrowhead(const DrawioCell& edge, bool at_source) {
  const std::string_view head = edge.styled(at_source ? "startArrow" : "endArrow");
  // A dot or a bar at the source is where a line starts, not where it points.
  if (at_source && (head == "oval" || head == "dash" || head.starts_with("diamond"))) return false;
  return head.empty() ? !at_source : head != "none";
}

void set_drawio_role(DiagramNode& node, const DrawioCell& cell, bool entered, bool left) {
  const auto become = [&](NodeRole role, const char* kind) {
    node.role = role;
    node.kind = kind;
    node.is_marker = node.label.empty() && (role == NodeRole::initial || role == NodeRole::final);
  };
  const bool dot = cell.looks_like("ellipse") && node.label.empty();
  const bool bar = std::min(cell.box.width, cell.box.height) <= 10 &&
                   std::max(cell.box.width, cell.box.height) >= 30;
  if (cell.looks_like("endState") || cell.looks_like("Final") || cell.styled("outline") == "end" ||
      (dot && !left))
    become(NodeRole::final, "end");
  else if (cell.styled("outline") == "standard" ||  // BPMN's start, which a message may enter.
           (!entered && (dot || cell.looks_like("start"))))
    become(NodeRole::initial, "start");
  else if (bar || cell.styled("gwType") == "parallel" || cell.styled("symbol") == "parallelGw")
    become(NodeRole::fork, "fork");
  else if (cell.looks_like("rhombus") || cell.looks_like("decision") || cell.looks_like("gateway"))
    become(NodeRole::choice, "choice");
  else
    become(NodeRole::step, dot ? "junction" : "step");
  if (cell.looks_like("offPageConnector") || cell.looks_like("page_reference"))
    node.shared = node.label;
}

bool has_loop_marker(const DrawioCell& cell) {
  return cell.styled("isLoopStandard") == "1" || cell.styled("isLoopMultiParallel") == "1" ||
         cell.styled("isLoopMultiSeq") == "1";
}

class DrawioPage {
 public:
  DrawioPage(Diagram& diagram, std::vector<DrawioCell> cells)
      : diagram_{diagram},
        cells_{std::move(cells)},
        entered_(cells_.size()),
        left_(cells_.size()),
        holds_steps_(cells_.size()),
        used_as_label_(cells_.size()),
        nodes_(cells_.size()) {
    for (CellId id = 0; id < cells_.size(); ++id) {
      const DrawioCell& cell = cells_[id];
      if (cell.is_vertex && !(cell.parent && cells_[*cell.parent].is_edge)) shapes_.push_back(id);
    }
    by_size_ = shapes_;
    std::ranges::stable_sort(by_size_, {}, [&](CellId id) { return cells_[id].box.area(); });
  }

  void read(const Location& page, bool is_first) {
    if (by_size_.size() > most_compared_shapes) {
      by_size_.clear();
      diagram_.warn(page, fmt::format("the page has over {} shapes, so shapes and arrows that "
                                      "only lie on a shape were not joined to it",
                                      most_compared_shapes));
    }
    for (const DrawioCell& cell : cells_)
      if (cell.is_vertex && cell.parent && cells_[*cell.parent].is_edge)
        lend_label(cell, *cell.parent);
    for (const DrawioCell& cell : cells_)
      if (cell.is_edge) read_arrow(cell);
    // With no arrows at all, the shapes may be all that there is to import.
    if (arrows_.empty() && is_first)
      for (const CellId id : shapes_)
        entered_[id] = left_[id] = !cells_[id].label.empty() && !is_drawio_text(cells_[id]);
    attach_boundary_events();
    nest_by_place();
    borrow_labels();
    add_nodes(page);
    for (auto& [edge, cell] : arrows_) {
      edge.from = *nodes_[edge.from];
      edge.to = *nodes_[edge.to];
      add_arrow(diagram_, edge, has_arrowhead(*cell, true), has_arrowhead(*cell, false));
    }
  }

 private:
  bool connected(CellId id) const { return entered_[id] || left_[id]; }

  void lend_label(const DrawioCell& from, CellId to) {
    cells_[to].label += (cells_[to].label.empty() || from.label.empty() ? "" : " ") + from.label;
  }

  // The smallest shape whose outline passes by the point.
  std::optional<CellId> shape_at(DiagramPoint point) const {
    constexpr double reach = 6;
    for (const CellId id : by_size_) {
      const DrawioCell& cell = cells_[id];
      if (cell.box.holds(point, reach) && !cell.box.holds(point, -2 * reach) &&
          !is_drawio_text(cell) && !is_drawio_lane(cell) && !cell.looks_like("group") &&
          !cell.looks_like("umlFrame"))
        return id;
    }
    return std::nullopt;
  }

  // An arrow that meets another runs on with it, and one at a port is at the port's shape.
  std::optional<CellId> shape_at(const DrawioCell& arrow, DrawioEnd DrawioCell::*side) const {
    const DrawioEnd* end = &(arrow.*side);
    for (std::size_t hops = 0; end->cell; ++hops) {
      const DrawioCell& cell = cells_[*end->cell];
      const bool is_part = cell.is_vertex && cell.is_relative && cell.parent;
      const CellId whole = is_part ? *cell.parent : *end->cell;
      if (!cells_[whole].is_edge) return whole;
      if (hops == deepest_nesting) return std::nullopt;
      end = &(cells_[whole].*side);
    }
    return end->point ? shape_at(*end->point) : std::nullopt;
  }

  void read_arrow(const DrawioCell& cell) {
    const auto from = shape_at(cell, &DrawioCell::source), to = shape_at(cell, &DrawioCell::target);
    const auto called = [&](const char* word, const std::optional<CellId>& id) {
      return id && !cells_[*id].label.empty() ? fmt::format(" {} '{}'", word, cells_[*id].label)
                                              : "";
    };
    const auto leave_out = [&](const char* why) {
      diagram_.warn(cell.where, fmt::format("the arrow '{}'{}{} was left out: {}",
                                            cell.label.empty() ? cell.id : cell.label,
                                            called("from", from), called("to", to), why));
    };
    const bool headless = !has_arrowhead(cell, true) && !has_arrowhead(cell, false);
    const bool loose = !cell.source.cell || !cell.target.cell;
    if (!from || !to || (loose && headless)) return leave_out("it is not attached at both ends");
    if (is_drawio_note(cells_[*from]) || is_drawio_note(cells_[*to]))
      return leave_out("it belongs to a note");
    if (headless && cell.styled("dashed") == "1") return leave_out("it is dashed and has no head");
    DiagramEdge edge{.from = *from,
                     .to = *to,
                     .label = cell.label,
                     .interrupts = !cell.label.empty() && !cell.label.starts_with('['),
                     .settings = cell.settings,
                     .where = cell.where};
    if (loose) edge.caveats.emplace_back("is not attached, but was joined to the shape it touches");
    const bool backwards = has_arrowhead(cell, true),
               forwards = has_arrowhead(cell, false) || headless;
    if (forwards) left_[*from] = entered_[*to] = true;
    if (backwards) left_[*to] = entered_[*from] = true;
    arrows_.emplace_back(std::move(edge), &cell);
  }

  // BPMN draws no arrow to an event on an activity's border.
  void attach_boundary_events() {
    for (const CellId id : shapes_) {
      DrawioCell& event = cells_[id];
      if (!event.styled("outline").starts_with("bound") || entered_[id] || !left_[id]) continue;
      const auto host = std::ranges::find_if(by_size_, [&](CellId other) {
        const DrawioCell& cell = cells_[other];
        return connected(other) && !is_drawio_lane(cell) && cell.box.area() > event.box.area() &&
               cell.box.holds(event.box.centre(), event.box.width / 2);
      });
      if (host == by_size_.end() || is_within(*host, id)) continue;
      event.parent = cells_[*host].parent;
      left_[*host] = entered_[id] = true;
      arrows_.emplace_back(
          DiagramEdge{.from = *host, .to = id, .interrupts = true, .where = event.where}, &event);
    }
  }

  bool is_within(CellId inner, CellId outer) const {
    for (std::optional<CellId> id = inner; id; id = cells_[*id].parent)
      if (*id == outer) return true;
    return false;
  }

  // People often draw a box around steps without making it their container.
  void nest_by_place() {
    for (const CellId id : by_size_) {
      DrawioCell& cell = cells_[id];
      for (const CellId other : by_size_) {
        const Box& around = cells_[other].box;
        if (other == cell.parent) break;
        if (around.area() <= 2 * cell.box.area() || !around.holds({cell.box.x, cell.box.y}) ||
            !around.holds({cell.box.x + cell.box.width, cell.box.y + cell.box.height}) ||
            is_drawio_text(cells_[other]) || is_drawio_note(cells_[other]) ||
            is_within(other, id) || (cell.parent && !is_within(other, *cell.parent)))
          continue;
        cell.parent = other;
        break;
      }
    }
    for (const CellId id : shapes_) {
      if (!connected(id)) continue;
      ++steps_;
      for (auto above = cells_[id].parent; above; above = cells_[*above].parent)
        ++holds_steps_[*above];
    }
  }

  // A shape with no text of its own takes that which lies on it, or is grouped with it alone.
  void borrow_labels() {
    std::map<CellId, CellId> only_step_in;
    for (const CellId id : shapes_) {
      const std::optional<CellId> group = cells_[id].parent;
      if (connected(id) && group && holds_steps_[*group] == 1 && cells_[*group].looks_like("group"))
        only_step_in[*group] = id;
    }
    for (const CellId id : shapes_) {
      const DrawioCell& text = cells_[id];
      if (connected(id) || holds_steps_[id] > 0 || text.label.empty() || is_drawio_note(text))
        continue;
      std::optional<CellId> owner = text.parent;
      while (owner && !connected(*owner) && holds_steps_[*owner] == 0)
        owner = cells_[*owner].parent;
      if (owner && only_step_in.contains(*owner)) owner = only_step_in[*owner];
      if (owner && holds_steps_[*owner] > 0) owner.reset();
      for (std::size_t i = 0; !owner && is_drawio_text(text) && i < by_size_.size(); ++i) {
        const CellId other = by_size_[i];
        if (connected(other) && holds_steps_[other] == 0 &&
            cells_[other].box.holds(text.box.centre()))
          owner = other;
      }
      if (!owner || !cells_[*owner].label.empty()) continue;
      lend_label(text, *owner);
      used_as_label_[id] = true;
    }
  }

  NodeRole container_role(CellId id) const {
    const DrawioCell& cell = cells_[id];
    // The cells of a table's row are phases, and the row is the lane.
    if (cell.parent && cells_[*cell.parent].looks_like("tableRow")) return NodeRole::group;
    if (is_drawio_lane(cell)) return NodeRole::lane;
    if (connected(id)) return NodeRole::step;
    const bool is_title = cell.looks_like("umlFrame") || holds_steps_[id] == steps_;
    return is_title || cell.label.empty() ? NodeRole::group : NodeRole::lane;
  }

  void add_nodes(const Location& page) {
    std::vector<std::string> unused;
    for (CellId id = 0; id < cells_.size(); ++id) {
      const DrawioCell& cell = cells_[id];
      if (!connected(id) && holds_steps_[id] == 0) {
        const bool is_shape = std::binary_search(shapes_.begin(), shapes_.end(), id);
        if (is_shape && !cell.label.empty() && !used_as_label_[id]) unused.push_back(cell.label);
        continue;
      }
      DiagramNode node{.id = cell.id,
                       .label = cell.label,
                       .kind = "box",
                       .centre = cell.box.centre(),
                       .settings = cell.settings,
                       .where = cell.where};
      if (has_loop_marker(cell))
        node.caveats.emplace_back("is marked as a loop; a path takes it once");
      if (holds_steps_[id] > 0)
        node.role = container_role(id);
      else
        set_drawio_role(node, cell, entered_[id], left_[id]);
      nodes_[id] = diagram_.add(std::move(node));
    }
    for (CellId id = 0; id < cells_.size(); ++id)
      if (nodes_[id] && cells_[id].parent)
        diagram_.nodes[*nodes_[id]].parent = nodes_[*cells_[id].parent];
    if (!unused.empty())
      diagram_.warn(page, "left out, since no arrow touches them: " + quoted_names(unused, 100));
  }

  Diagram& diagram_;
  std::vector<DrawioCell> cells_;
  std::vector<CellId> shapes_;
  std::vector<CellId> by_size_;
  std::vector<std::pair<DiagramEdge, const DrawioCell*>> arrows_;  // Between cells, at first.
  std::size_t steps_ = 0;
  // By CellId:
  std::vector<bool> entered_;
  std::vector<bool> left_;
  std::vector<std::size_t> holds_steps_;
  std::vector<bool> used_as_label_;
  std::vector<std::optional<NodeId>> nodes_;
};

void read_drawio_pages(Diagram& diagram, const XmlDocument& xml) {
  const auto read_page = [&](const XmlDocument& holder, pugi::xml_node model, const char* name) {
    Diagram page{.name = one_line(name)};
    DrawioPage{page, read_drawio_cells(holder, model, page.warnings)}.read(
        holder.at(model ? model : holder.root()), diagram.nodes.empty());
    add_page(diagram, std::move(page));
    // A page is seldom named after the process.
    diagram.name.clear();
  };
  if (local_name(xml.root()) == "mxGraphModel") return read_page(xml, xml.root(), "");
  std::size_t room = import_limit;
  for (const pugi::xml_node page : children_named(xml.root(), "diagram")) {
    const char* name = page.attribute("name").value();
    const std::string packed = text_within(page);
    if (packed.empty()) {
      read_page(xml, child_named(page, "mxGraphModel"), name);
      continue;
    }
    const Location where = xml.at(page);
    const std::string text = inflated(from_base64(packed, where), where, room);
    room -= text.size();
    const XmlDocument unpacked =
        packed_xml(text.starts_with('<') ? text : from_percent_codes(text), where);
    read_page(unpacked, unpacked.root(), name);
  }
}

}  // namespace

bool is_drawio(const Source& source) {
  const std::string_view root = xml_root_name(source.text());
  return root == "mxfile" || root == "mxGraphModel" ||
         (root == "svg" && source.text().find("mxfile") != std::string::npos);
}

Diagram read_drawio(const Source& source) {
  Diagram diagram;
  const XmlDocument xml = xml_of(source, diagram.warnings);
  const std::string copy = xml.root().attribute("content").value();
  if (local_name(xml.root()) != "svg")
    read_drawio_pages(diagram, xml);
  else
    read_drawio_pages(diagram, packed_xml(copy.starts_with('%') ? from_percent_codes(copy) : copy,
                                          xml.at(xml.root())));
  return diagram;
}

}  // namespace notspot
