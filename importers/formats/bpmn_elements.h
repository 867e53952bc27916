// What a single element of a BPMN file means, whatever stands around it.
#pragma once

#include <optional>
#include <string>

#include "importers/diagram.h"
#include "importers/formats/xml.h"

namespace notspot {

// An attribute or an element's text that names an id, less any namespace prefix.
std::string bpmn_reference(std::string_view text);
std::string bpmn_reference(pugi::xml_node element, const char* attribute);

// An event's definition, and its type, such as "error" or "link". Empty for a plain event.
pugi::xml_node event_definition(pugi::xml_node event);
std::string event_type(pugi::xml_node event);

// From extension attributes, extension properties and documentation.
ElementSettings bpmn_settings(pugi::xml_node element, const Location& where);

// The node for an activity, an event or a gateway. Nothing for any other element.
std::optional<DiagramNode> bpmn_flow_node(pugi::xml_node element, const Location& where);

}  // namespace notspot
