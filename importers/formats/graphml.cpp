// GraphML, with the graphics that yEd and yEd Live add to it.
#include <fmt/core.h>

#include <algorithm>
#include <map>

#include "base/text/spellings.h"
#include "base/text/text.h"
#include "importers/formats/arrows.h"
#include "importers/formats/readers.h"
#include "importers/formats/xml.h"
#include "importers/formats/yed_labels.h"
#include "importers/labels.h"

namespace notspot {
namespace {

// Looks through an element's own data, and not the graph within it.
std::vector<pugi::xml_node> graphics_named(pugi::xml_node element, std::string_view name) {
  std::vector<pugi::xml_node> found;
  for (const pugi::xml_node data : children_named(element, "data"))
    std::ranges::copy(descendants_named(data, name), std::back_inserter(found));
  return found;
}

std::string yed_text(pugi::xml_node label) {
  std::string text = text_within(label) + text_within(child_named(label, "Label.Text")) +
                     label.attribute("Text").value();
  return lower_case(text).starts_with("<html>") ? html_to_text(text) : text;
}

std::string yed_label(pugi::xml_node element, bool all) {
  std::vector<std::string> texts;
  for (const char* name : {"NodeLabel", "EdgeLabel", "Label"})
    for (const pugi::xml_node label : graphics_named(element, name))
      if (std::string text = yed_text(label); !text.empty() && (all || texts.empty()))
        texts.push_back(std::move(text));
  return joined(texts, "\n");
}

// Such as "com.yworks.flowchart.decision diamond", in lower case.
std::string yed_shape(pugi::xml_node element) {
  std::string shape = graphics_named(element, "UMLNoteNode").empty() ? "" : "annotation";
  for (const pugi::xml_node node : graphics_named(element, "GenericNode"))
    shape.append(" ").append(node.attribute("configuration").value());
  for (const pugi::xml_node node : graphics_named(element, "Shape"))
    shape.append(" ").append(node.attribute("type").value());
  for (const pugi::xml_node node : graphics_named(element, "Property"))
    shape.append(" ").append(node.attribute("value").value());
  return lower_case(shape);
}

void set_yed_role(DiagramNode& node, const std::string& shape) {
  const auto has = [&](const char* word) { return shape.find(word) != std::string::npos; };
  const auto become = [&](NodeRole role, const char* kind) {
    node.role = role;
    node.kind = kind;
  };
  if (has("flowchart.start") || has("characteristic_start") || lower_case(node.label) == "start")
    become(NodeRole::initial, "start");
  else if (has("characteristic_end"))
    become(NodeRole::final, "end");
  else if (has("gateway_type_parallel"))
    become(NodeRole::fork, "fork");
  else if (has("decision") || has("diamond") || has("gateway"))
    become(NodeRole::choice, "choice");
}

class GraphMlReader {
 public:
  explicit GraphMlReader(const Source& source) : xml_{xml_of(source, diagram_.warnings)} {}

  Diagram read() {
    for (const pugi::xml_node key : children_named(xml_.root(), "key")) {
      const std::string id = key.attribute("id").value();
      keys_[id] = lower_case(key.attribute("attr.name").as_string(id.c_str()));
      if (const pugi::xml_node usual = child_named(key, "default"))
        defaults_[key.attribute("for").as_string("all")][keys_[id]] = text_within(usual);
    }
    for (const pugi::xml_node graph : children_named(xml_.root(), "graph"))
      read_graph(graph, std::nullopt, 0);
    for (const pugi::xml_node edge : descendants_named(xml_.root(), "edge")) read_edge(edge);
    for (const pugi::xml_node edge : descendants_named(xml_.root(), "hyperedge"))
      diagram_.warn(xml_.at(edge), "a hyperedge was left out");
    drop_notes();
    read_graphwalker_labels(diagram_);
    return std::move(diagram_);
  }

 private:
  using Properties = std::map<std::string, std::string>;
  struct TableLane {
    NodeId node = 0;
    Box box;
  };

  Properties properties_of(pugi::xml_node element) {
    Properties properties = defaults_[std::string{local_name(element)}];
    properties.insert(defaults_["all"].begin(), defaults_["all"].end());
    for (const pugi::xml_node data : children_named(element, "data")) {
      const std::string key = data.attribute("key").value();
      properties[keys_.contains(key) ? keys_[key] : key] = text_within(data);
    }
    return properties;
  }

  template <class Element>
  void describe(Element& described, pugi::xml_node element, Properties& properties) {
    described.where = xml_.at(element);
    described.label = yed_label(element, local_name(element) == "edge");
    for (const char* key : {"label", "name", "text"})
      if (described.label.empty()) described.label = properties[key];
    take_settings(properties["description"], described.settings, described.where);
    for (const auto& [key, value] : properties)
      read_setting(described.settings, key, value, described.where);
  }

  // A swimlane table's children say nothing of their row or column: only their place does.
  std::vector<TableLane> read_table(pugi::xml_node element, NodeId pool, const Box& whole) {
    const std::vector<pugi::xml_node> tables = graphics_named(element, "Table");
    if (tables.empty()) return {};
    std::map<std::string, std::string> titles;
    for (const pugi::xml_node label : graphics_named(element, "NodeLabel"))
      if (const auto holder = label.find_node([](pugi::xml_node n) { return n.attribute("id"); }))
        titles[holder.attribute("id").value()] = yed_text(label);
    const auto rows = children_named(child_named(tables[0], "Rows"), "Row");
    const bool by_row = rows.size() > 1 || (rows.size() == 1 && titles.contains("row_0"));
    const pugi::xml_node insets = child_named(tables[0], "Insets");
    double offset = insets.attribute(by_row ? "top" : "left").as_double();
    std::vector<TableLane> lanes;
    for (const pugi::xml_node stripe :
         by_row ? rows : children_named(child_named(tables[0], "Columns"), "Column")) {
      const Box size = box_of(stripe);
      const NodeId lane = diagram_.add(DiagramNode{.label = titles[stripe.attribute("id").value()],
                                                   .role = NodeRole::lane,
                                                   .parent = pool,
                                                   .where = xml_.at(stripe)});
      lanes.push_back({lane, by_row ? Box{whole.x, whole.y + offset, whole.width, size.height}
                                    : Box{whole.x + offset, whole.y, size.width, whole.height}});
      offset += by_row ? size.height : size.width;
    }
    return lanes;
  }

  void read_graph(pugi::xml_node graph, std::optional<NodeId> parent, std::size_t depth,
                  const std::vector<TableLane>& lanes = {}) {
    check_nesting(depth, xml_.at(graph));
    for (const pugi::xml_node element : children_named(graph, "node")) {
      DiagramNode node{.id = element.attribute("id").value(), .parent = parent};
      Properties properties = properties_of(element);
      describe(node, element, properties);
      Box box;
      for (const char* name : {"Geometry", "RectD"}) {
        const std::vector<pugi::xml_node> shapes = graphics_named(element, name);
        if (!shapes.empty() && !node.centre) node.centre = (box = box_of(shapes[0])).centre();
      }
      const auto x = parse_number(properties["x"]), y = parse_number(properties["y"]);
      if (x && y && !node.centre) node.centre = {*x, *y};
      for (const TableLane& lane : lanes)
        if (lane.box.holds(box.centre())) node.parent = lane.node;

      const std::string shape = yed_shape(element);
      const pugi::xml_node inner = child_named(element, "graph");
      set_yed_role(node, shape);
      if (inner) node.role = shape.find("activity") == shape.npos ? NodeRole::lane : NodeRole::step;
      if (!nodes_.emplace(node.id, diagram_.nodes.size()).second)
        throw InputError{node.where, fmt::format("a second node has the id '{}'", node.id)};
      const NodeId id = diagram_.add(std::move(node));
      if (!inner && shape.find("annotation") != std::string::npos) notes_.push_back(id);
      if (inner) read_graph(inner, id, depth + 1, read_table(element, id, box));
    }
  }

  void read_edge(pugi::xml_node element) {
    DiagramEdge edge;
    Properties properties = properties_of(element);
    describe(edge, element, properties);
    const auto from = nodes_.find(element.attribute("source").value());
    const auto to = nodes_.find(element.attribute("target").value());
    if (from == nodes_.end() || to == nodes_.end()) {
      return diagram_.warn(
          edge.where,
          fmt::format("the edge '{}' was left out: it is not attached to two nodes",
                      edge.label.empty() ? element.attribute("id").value() : one_line(edge.label)));
    }
    edge.from = from->second;
    edge.to = to->second;
    edge.interrupts = !edge.label.empty();
    const bool directed = element.attribute("directed")
                              .as_bool(element.parent().attribute("edgedefault").value() !=
                                       std::string_view{"undirected"});
    const std::vector<pugi::xml_node> arrows = graphics_named(element, "Arrows");
    const auto has_head = [&](const char* end) {
      return arrows[0].attribute(end).as_string("none") != std::string_view{"none"};
    };
    if (!arrows.empty()) return add_arrow(diagram_, edge, has_head("source"), has_head("target"));
    if (!directed) edge.caveats.emplace_back("comes from an undirected edge, which runs both ways");
    add_arrow(diagram_, edge, !directed, true);
  }

  void drop_notes() {
    std::vector<bool> dropped(diagram_.nodes.size());
    for (const NodeId id : notes_) {
      dropped[id] = true;
      diagram_.warn(diagram_.nodes[id].where,
                    fmt::format("the note '{}' was left out", one_line(diagram_.nodes[id].label)));
    }
    diagram_.remove(dropped);
  }

  Diagram diagram_;
  XmlDocument xml_;
  std::map<std::string, std::string> keys_;
  std::map<std::string, Properties> defaults_;
  std::map<std::string, NodeId> nodes_;
  std::vector<NodeId> notes_;
};

}  // namespace

bool is_graphml(const Source& source) { return xml_root_name(source.text()) == "graphml"; }

Diagram read_graphml(const Source& source) { return GraphMlReader{source}.read(); }

}  // namespace notspot
