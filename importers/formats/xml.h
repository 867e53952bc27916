// XML as the diagram readers need it. Namespace prefixes differ by tool, so they are ignored.
#pragma once

#include <optional>
#include <pugixml.hpp>
#include <string>
#include <string_view>
#include <vector>

#include "importers/diagram.h"
#include "importers/source.h"

namespace notspot {

// The local name of the root element, found without parsing. Empty if the text is not XML.
std::string_view xml_root_name(std::string_view text);

// Only the five predefined entities and character references are expanded; nothing is fetched.
class XmlDocument {
 public:
  // Both throw InputError.
  XmlDocument(const Source& source, std::vector<Diagnostic>& warnings);
  // For XML that was packed within the file, at `where`.
  XmlDocument(const std::string& text, Location where);

  pugi::xml_node root() const { return document_.document_element(); }
  Location at(pugi::xml_node element) const;

 private:
  void parse(const std::string& text);

  const Source* source_ = nullptr;
  Location where_;
  pugi::xml_document document_;
};

std::string_view local_name(const char* name);
inline std::string_view local_name(pugi::xml_node element) { return local_name(element.name()); }
std::vector<pugi::xml_node> children_named(pugi::xml_node parent, std::string_view name);
pugi::xml_node child_named(pugi::xml_node parent, std::string_view name);
// In the order of the file.
std::vector<pugi::xml_node> descendants_named(pugi::xml_node parent, std::string_view name);
std::string text_within(pugi::xml_node element);

struct Box {
  double x = 0;
  double y = 0;
  double width = 0;
  double height = 0;

  DiagramPoint centre() const { return {x + width / 2, y + height / 2}; }
  double area() const { return width * height; }
  // A negative margin shrinks the box.
  bool holds(DiagramPoint p, double margin = 0) const {
    return p.x >= x - margin && p.x <= x + width + margin && p.y >= y - margin &&
           p.y <= y + height + margin;
  }
};

// From the attributes x, y, width and height, in either case.
Box box_of(pugi::xml_node element);

}  // namespace notspot
