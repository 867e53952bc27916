#include "importers/formats/bpmn_elements.h"

#include "base/text/text.h"
#include "importers/labels.h"

namespace notspot {
namespace {

constexpr std::string_view definition_suffix = "EventDefinition";

void describe_event(DiagramNode& node, pugi::xml_node element) {
  const std::string_view name = local_name(element);
  const std::string type = event_type(element);
  node.kind = (type.empty() ? "" : type + " ") + "event";
  if (name == "startEvent") {
    node.role = NodeRole::initial;
    node.kind = "start";
  } else if (name == "endEvent") {
    node.role = type == "error" || type == "cancel" ? NodeRole::abort : NodeRole::final;
    node.kind = node.role == NodeRole::abort ? type : "end";
  }
  if (!element.attribute("cancelActivity").as_bool(true) ||
      !element.attribute("isInterrupting").as_bool(true))
    node.caveats.emplace_back("does not interrupt, but runs in parallel; a path follows only one");
}

}  // namespace

std::string bpmn_reference(std::string_view text) {
  return std::string{trimmed(text.substr(text.rfind(':') + 1))};
}

std::string bpmn_reference(pugi::xml_node element, const char* attribute) {
  return bpmn_reference(element.attribute(attribute).value());
}

pugi::xml_node event_definition(pugi::xml_node event) {
  return event.find_child(
      [](pugi::xml_node child) { return local_name(child).ends_with(definition_suffix); });
}

std::string event_type(pugi::xml_node event) {
  const std::string_view name = local_name(event_definition(event));
  return name.empty() ? "" : std::string{name.substr(0, name.size() - definition_suffix.size())};
}

ElementSettings bpmn_settings(pugi::xml_node element, const Location& where) {
  ElementSettings settings;
  for (const pugi::xml_node note : children_named(element, "documentation")) {
    std::string text = text_within(note);
    take_settings(text, settings, where);
  }
  for (const pugi::xml_attribute attribute : element.attributes())
    read_setting(settings, local_name(attribute.name()), attribute.value(), where);
  child_named(element, "extensionElements").find_node([&](pugi::xml_node node) {
    read_setting(settings, node.attribute("name").value(), node.attribute("value").value(), where);
    read_setting(settings, node.attribute("metaKey").value(), node.attribute("metaValue").value(),
                 where);
    if (local_name(node) == "outage") read_setting(settings, "outage", text_within(node), where);
    return false;
  });
  return settings;
}

std::optional<DiagramNode> bpmn_flow_node(pugi::xml_node element, const Location& where) {
  const std::string_view name = local_name(element);
  DiagramNode node{.id = bpmn_reference(element, "id"),
                   .label = element.attribute("name").value(),
                   .where = where};
  if (name.ends_with("Event")) {
    describe_event(node, element);
  } else if (name.ends_with("Gateway")) {
    node.role = name == "parallelGateway" ? NodeRole::fork : NodeRole::choice;
    node.kind = "gateway";
  } else if (name == "task" || name.ends_with("Task")) {
    node.kind = "task";
  } else if (name == "subProcess" || name == "adHocSubProcess" || name == "transaction" ||
             name == "callActivity") {
    node.kind = "sub-process";
  } else {
    return std::nullopt;
  }
  node.settings = bpmn_settings(element, where);
  if (child_named(element, "standardLoopCharacteristics"))
    node.caveats.emplace_back("is marked as a loop; a path takes it once");
  if (child_named(element, "multiInstanceLoopCharacteristics"))
    node.caveats.emplace_back("has many instances; a path takes it once");
  if (name == "adHocSubProcess")
    node.caveats.emplace_back("runs its steps in any order; a path takes only one chain of them");
  return node;
}

}  // namespace notspot
