// XML as the diagram readers need it.
#pragma once

#include <string_view>
#include <vector>

#include "base/formats/xml.h"
#include "importers/diagram.h"
#include "importers/source.h"

namespace notspot {

// Both throw InputError. `source` must outlive the document.
XmlDocument xml_of(const Source& source, std::vector<Diagnostic>& warnings);
// For XML that was packed within the file, at `where`.
XmlDocument packed_xml(std::string_view text, const Location& where);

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
