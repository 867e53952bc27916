#include "importers/formats/xml.h"

#include "base/text/units.h"

namespace notspot {

XmlDocument xml_of(const Source& source, std::vector<Diagnostic>& warnings) {
  const std::string& text = source.text();
  const std::string_view root = xml_root_name(text);
  const std::size_t entity = text.find("<!ENTITY");
  if (!root.empty() && entity < static_cast<std::size_t>(root.data() - text.data())) {
    warnings.push_back({source.at(entity),
                        "the file declares entities, which are not expanded or fetched",
                        "names that use one keep it as it is written"});
  }
  return {text, [&source](std::size_t offset) { return source.at(offset); }};
}

XmlDocument packed_xml(std::string_view text, const Location& where) {
  return {text, [where](std::size_t) { return where; }};
}

Box box_of(pugi::xml_node element) {
  const auto number = [&](const char* name, const char* capitalised) {
    const char* text = element.attribute(element.attribute(name) ? name : capitalised).value();
    return parse_number(text).value_or(0);
  };
  return {number("x", "X"), number("y", "Y"), number("width", "Width"), number("height", "Height")};
}

}  // namespace notspot
