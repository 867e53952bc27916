// BPMN 2.0 processes and collaborations.
#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <set>

#include "importers/formats/bpmn_elements.h"
#include "importers/formats/readers.h"
#include "importers/labels.h"

namespace notspot {
namespace {

struct BpmnShape {
  Box box;
  std::size_t sheet = 0;
};

struct FlowNode {
  pugi::xml_node element;
  NodeId id = 0;
  std::vector<FlowNode> thrown;  // The events within it that throw, and that nothing there catches.
};

// One process or sub-process, as it stands at one place in the diagram.
struct BpmnScope {
  pugi::xml_node element;
  std::optional<NodeId> parent;
  std::vector<FlowNode> nodes;
  std::map<std::string, std::size_t> by_id;

  FlowNode* find(const std::string& id) { return by_id.contains(id) ? &nodes[by_id[id]] : nullptr; }
};

bool throws_outwards(pugi::xml_node element) {
  const std::string type = event_type(element);
  return (local_name(element) == "endEvent" || local_name(element) == "intermediateThrowEvent") &&
         (type == "error" || type == "escalation" || type == "cancel");
}

bool catches(pugi::xml_node catcher, pugi::xml_node thrower) {
  const std::string type = event_type(catcher);
  const std::string code = bpmn_reference(event_definition(catcher), (type + "Ref").c_str());
  return type == event_type(thrower) &&
         (code.empty() ||
          code == bpmn_reference(event_definition(thrower), (type + "Ref").c_str()));
}

std::string link_name(pugi::xml_node event) {
  const std::string name = one_line(event_definition(event).attribute("name").value());
  return name.empty() ? one_line(event.attribute("name").value()) : name;
}

class BpmnReader {
 public:
  explicit BpmnReader(const Source& source) : xml_{xml_of(source, diagram_.warnings)} {}

  Diagram read() {
    const pugi::xml_node root = xml_.root();
    diagram_.name = root.attribute("name").value();
    read_shapes();
    for (const pugi::xml_node process : children_named(root, "process"))
      processes_.emplace(bpmn_reference(process, "id"), process);
    std::set<std::string> done;
    for (const pugi::xml_node pool : descendants_named(root, "participant")) {
      const std::string process = bpmn_reference(pool, "processRef");
      const NodeId lane = add_lane(pool, std::nullopt);
      if (processes_.contains(process) && done.insert(process).second)
        read_scope(processes_[process], lane);
    }
    // A process that is only called stands where it is called.
    std::set<std::string> called;
    for (const pugi::xml_node call : descendants_named(root, "callActivity"))
      called.insert(called_process(call));
    for (const bool calls_too : {false, true}) {
      for (const pugi::xml_node process : children_named(root, "process")) {
        const std::string id = bpmn_reference(process, "id");
        if (!done.contains(id) && (calls_too ? !inlined_.contains(id) : !called.contains(id))) {
          done.insert(id);
          read_scope(process, std::nullopt);
        }
      }
    }
    for (const pugi::xml_node flow : descendants_named(root, "messageFlow")) read_message(flow);
    for (const pugi::xml_node dance : children_named(root, "choreography"))
      diagram_.warn(xml_.at(dance), "a choreography was left out: only processes are read");
    read_annotations();
    return std::move(diagram_);
  }

 private:
  void read_shapes() {
    std::size_t sheet = 0;
    for (const pugi::xml_node drawing : children_named(xml_.root(), "BPMNDiagram")) {
      for (const pugi::xml_node shape : descendants_named(drawing, "BPMNShape")) {
        shapes_.emplace(bpmn_reference(shape, "bpmnElement"),
                        BpmnShape{box_of(child_named(shape, "Bounds")), sheet});
      }
      ++sheet;
    }
  }

  static std::string called_process(pugi::xml_node call) {
    const std::string id = bpmn_reference(call, "calledElement");
    return !id.empty() ? id
                       : bpmn_reference(
                             child_named(child_named(call, "extensionElements"), "calledElement"),
                             "processId");
  }

  NodeId add_node(DiagramNode node) {
    if (const auto shape = shapes_.find(node.id); shape != shapes_.end()) {
      node.centre = shape->second.box.centre();
      node.sheet = shape->second.sheet;
    }
    anywhere_.emplace(node.id, diagram_.nodes.size());
    return diagram_.add(std::move(node));
  }

  NodeId add_lane(pugi::xml_node element, std::optional<NodeId> parent) {
    return add_node({.id = bpmn_reference(element, "id"),
                     .label = element.attribute("name").value(),
                     .kind = "pool",
                     .role = NodeRole::lane,
                     .parent = parent,
                     .settings = bpmn_settings(element, xml_.at(element)),
                     .where = xml_.at(element)});
  }

  void read_lanes(pugi::xml_node set, BpmnScope& scope, std::optional<NodeId> parent,
                  std::size_t depth) {
    check_nesting(depth, xml_.at(set));
    for (const pugi::xml_node element : children_named(set, "lane")) {
      const NodeId lane = add_lane(element, parent);
      const std::vector<pugi::xml_node> members = children_named(element, "flowNodeRef");
      for (const pugi::xml_node member : members)
        if (const FlowNode* node = scope.find(bpmn_reference(text_within(member))))
          diagram_.nodes[node->id].parent = lane;
      // Some tools list no members, and leave it to the drawing.
      const auto shape = shapes_.find(diagram_.nodes[lane].id);
      for (std::size_t i = 0; members.empty() && shape != shapes_.end() && i < scope.nodes.size();
           ++i) {
        DiagramNode& node = diagram_.nodes[scope.nodes[i].id];
        if (node.centre && node.parent == parent && shape->second.box.holds(*node.centre))
          node.parent = lane;
      }
      for (const pugi::xml_node inner : children_named(element, "childLaneSet"))
        read_lanes(inner, scope, lane, depth + 1);
    }
  }

  // Returns the events that throw out of it.
  std::vector<FlowNode> read_scope(pugi::xml_node element, std::optional<NodeId> parent) {
    open_.push_back(element);
    check_nesting(open_.size(), xml_.at(element));
    BpmnScope scope{element, parent};
    for (const pugi::xml_node child : element.children()) {
      if (child.type() != pugi::node_element) continue;
      std::optional<DiagramNode> node = bpmn_flow_node(child, xml_.at(child));
      if (!node) continue;
      node->parent = parent;
      scope.by_id.emplace(node->id, scope.nodes.size());
      FlowNode& added = scope.nodes.emplace_back(FlowNode{child, add_node(std::move(*node))});
      if (diagram_.nodes[added.id].kind == "sub-process")
        added.thrown = read_inside(child, added.id);
    }
    for (const pugi::xml_node set : children_named(element, "laneSet"))
      read_lanes(set, scope, parent, 0);
    read_flows(scope);
    join_links(scope);
    for (const FlowNode& node : scope.nodes) {
      if (local_name(node.element) == "boundaryEvent") attach_boundary(scope, node);
      if (node.element.attribute("triggeredByEvent").as_bool()) attach_handler(scope, node);
    }
    std::vector<FlowNode> thrown;
    for (const FlowNode& node : scope.nodes) {
      if (throws_outwards(node.element)) thrown.push_back({node.element, node.id});
      thrown.insert(thrown.end(), node.thrown.begin(), node.thrown.end());
    }
    open_.pop_back();
    return thrown;
  }

  std::vector<FlowNode> read_inside(pugi::xml_node activity, NodeId id) {
    if (local_name(activity) != "callActivity") return read_scope(activity, id);
    const auto process = processes_.find(called_process(activity));
    if (process == processes_.end()) return {};
    if (std::find(open_.begin(), open_.end(), process->second) != open_.end()) {
      diagram_.nodes[id].caveats.emplace_back("calls a process that it is part of; it is one step");
      return {};
    }
    inlined_.insert(process->first);
    return read_scope(process->second, id);
  }

  DiagramEdge edge_of(pugi::xml_node flow) const {
    return {.label = flow.attribute("name").value(),
            .guard = text_within(child_named(flow, "conditionExpression")),
            .settings = bpmn_settings(flow, xml_.at(flow)),
            .where = xml_.at(flow)};
  }

  void warn_unattached(pugi::xml_node flow, std::string_view noun, const DiagramNode* known) {
    const std::string name = one_line(flow.attribute("name").value());
    diagram_.warn(xml_.at(flow),
                  fmt::format("the {} '{}'{} was left out: it is not attached at both ends", noun,
                              name.empty() ? flow.attribute("id").value() : name,
                              known ? " at '" + one_line(known->label) + "'" : ""));
  }

  void read_flows(BpmnScope& scope) {
    std::map<const FlowNode*, std::size_t> at_once;
    for (const pugi::xml_node flow : children_named(scope.element, "sequenceFlow")) {
      const FlowNode* from = scope.find(bpmn_reference(flow, "sourceRef"));
      const FlowNode* to = scope.find(bpmn_reference(flow, "targetRef"));
      if (!from || !to) {
        // Some tools list a flow outside the sub-process that it is in, or the other way round.
        const auto source = anywhere_.find(bpmn_reference(flow, "sourceRef"));
        const auto target = anywhere_.find(bpmn_reference(flow, "targetRef"));
        const auto known = source == anywhere_.end() ? target : source;
        if (source == anywhere_.end() || target == anywhere_.end())
          warn_unattached(flow, "flow",
                          known == anywhere_.end() ? nullptr : &diagram_.nodes[known->second]);
        else
          add_between(edge_of(flow), source->second, target->second);
        continue;
      }
      add_between(edge_of(flow), from->id, to->id);
      const std::string_view kind = local_name(from->element);
      const bool unconditional =
          !child_named(flow, "conditionExpression") &&
          bpmn_reference(from->element, "default") != bpmn_reference(flow, "id");
      if (kind == "inclusiveGateway" || kind == "complexGateway" ||
          (!kind.ends_with("Gateway") && unconditional))
        ++at_once[from];
    }
    for (const auto& [node, count] : at_once) {
      if (count < 2) continue;
      diagram_.nodes[node->id].caveats.push_back(
          fmt::format("may start {} parallel branches; a path follows only one", count));
    }
  }

  void add_between(DiagramEdge edge, NodeId from, NodeId to) {
    edge.from = from;
    edge.to = to;
    diagram_.add(std::move(edge));
  }

  void join_links(const BpmnScope& scope) {
    std::multimap<std::string, NodeId> catchers;
    for (const FlowNode& node : scope.nodes) {
      if (event_type(node.element) != "link" ||
          local_name(node.element) != "intermediateCatchEvent")
        continue;
      catchers.emplace(link_name(node.element), node.id);
      catchers.emplace(bpmn_reference(event_definition(node.element), "id"), node.id);
    }
    for (const FlowNode& node : scope.nodes) {
      if (event_type(node.element) != "link" ||
          local_name(node.element) != "intermediateThrowEvent")
        continue;
      const std::string target = text_within(child_named(event_definition(node.element), "target"));
      auto found = target.empty() ? catchers.end() : catchers.find(bpmn_reference(target));
      if (found == catchers.end()) found = catchers.find(link_name(node.element));
      if (found == catchers.end())
        diagram_.nodes[node.id].caveats.emplace_back("is a link that nothing catches");
      else
        add_between({.where = xml_.at(node.element)}, node.id, found->second);
    }
  }

  // An event is reached from whatever throws it, or else from any step of its activity.
  void attach_boundary(BpmnScope& scope, const FlowNode& event) {
    FlowNode* host = scope.find(bpmn_reference(event.element, "attachedToRef"));
    if (!host || host->id == event.id) {
      diagram_.nodes[event.id].caveats.emplace_back("is attached to no activity");
      return;
    }
    diagram_.nodes[event.id].parent = diagram_.nodes[host->id].parent;
    const Location where = xml_.at(event.element);
    const std::size_t caught = std::erase_if(host->thrown, [&](const FlowNode& thrower) {
      if (!catches(event.element, thrower.element)) return false;
      add_between({.where = where}, thrower.id, event.id);
      return true;
    });
    if (caught == 0) add_between({.interrupts = true, .where = where}, host->id, event.id);
    if (event_type(event.element) != "compensate") return;
    for (const pugi::xml_node line : descendants_named(xml_.root(), "association")) {
      const FlowNode* handler = scope.find(bpmn_reference(line, "targetRef"));
      if (handler && bpmn_reference(line, "sourceRef") == diagram_.nodes[event.id].id)
        add_between({.where = xml_.at(line)}, event.id, handler->id);
    }
  }

  // An event sub-process may begin during any activity beside it.
  void attach_handler(const BpmnScope& scope, const FlowNode& handler) {
    for (const FlowNode& node : scope.nodes) {
      const std::string& kind = diagram_.nodes[node.id].kind;
      if ((kind == "task" || kind == "sub-process") &&
          !node.element.attribute("triggeredByEvent").as_bool())
        add_between({.interrupts = true, .where = xml_.at(handler.element)}, node.id, handler.id);
    }
  }

  void read_message(pugi::xml_node flow) {
    const auto from = anywhere_.find(bpmn_reference(flow, "sourceRef"));
    const auto to = anywhere_.find(bpmn_reference(flow, "targetRef"));
    if (from == anywhere_.end() || to == anywhere_.end())
      return warn_unattached(flow, "message flow", nullptr);
    DiagramEdge edge = edge_of(flow);
    if (edge.label.empty()) edge.label = "message";
    edge.interrupts = true;
    edge.caveats.push_back(fmt::format(
        "is a message flow ({}) between parallel pools; a path follows the message or its sender",
        one_line(edge.label)));
    add_between(std::move(edge), from->second, to->second);
  }

  // A note such as "[outage=0.7]" counts for the element that it points at.
  void read_annotations() {
    std::map<std::string, pugi::xml_node> notes;
    for (const pugi::xml_node note : descendants_named(xml_.root(), "textAnnotation"))
      notes.emplace(bpmn_reference(note, "id"), note);
    for (const pugi::xml_node line : descendants_named(xml_.root(), "association")) {
      std::string note = bpmn_reference(line, "sourceRef"),
                  other = bpmn_reference(line, "targetRef");
      if (!notes.contains(note)) std::swap(note, other);
      if (!notes.contains(note) || !anywhere_.contains(other)) continue;
      std::string text = text_within(child_named(notes[note], "text"));
      take_settings(text, diagram_.nodes[anywhere_[other]].settings, xml_.at(notes[note]));
    }
  }

  Diagram diagram_;
  XmlDocument xml_;
  std::map<std::string, BpmnShape> shapes_;
  std::map<std::string, pugi::xml_node> processes_;
  std::set<std::string> inlined_;
  std::map<std::string, NodeId> anywhere_;  // The first copy, of a process that is called twice.
  std::vector<pugi::xml_node> open_;
};

}  // namespace

bool is_bpmn(const Source& source) { return xml_root_name(source.text()) == "definitions"; }

Diagram read_bpmn(const Source& source) { return BpmnReader{source}.read(); }

}  // namespace notspot
