// The one way in for users' XML. Namespace prefixes differ by tool, so names go without them.
#pragma once

#include <functional>
#include <pugixml.hpp>
#include <string>
#include <string_view>
#include <vector>

#include "base/diagnostic.h"

namespace notspot {

// Only the five predefined entities and character references are expanded; nothing is fetched.
class XmlDocument {
 public:
  using PlaceOfByte = std::function<Location(std::size_t offset)>;

  // `text` is UTF-8, whatever it declares. `options` are pugixml's. Throws InputError.
  XmlDocument(std::string_view text, PlaceOfByte place, unsigned options = pugi::parse_default);

  pugi::xml_node root() const { return document_.document_element(); }
  Location at(pugi::xml_node element) const { return place_(offset_of(element)); }
  // pugixml gives that of the name, after the '<'.
  static std::size_t offset_of(pugi::xml_node element) { return element.offset_debug() - 1; }

 private:
  PlaceOfByte place_;
  pugi::xml_document document_;
};

// The local name of the root element, found without parsing. Empty if the text is not XML.
std::string_view xml_root_name(std::string_view text);

std::string_view local_name(const char* name);
inline std::string_view local_name(pugi::xml_node element) { return local_name(element.name()); }

std::vector<pugi::xml_node> children_named(pugi::xml_node parent, std::string_view name);
pugi::xml_node child_named(pugi::xml_node parent, std::string_view name);
// In the order of the file.
std::vector<pugi::xml_node> descendants_named(pugi::xml_node parent, std::string_view name);
std::string text_within(pugi::xml_node element);

}  // namespace notspot
