// The cells of one page of a draw.io file.
#pragma once

#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "importers/formats/xml.h"

namespace notspot {

// A position among a page's cells.
using CellId = std::size_t;

struct DrawioEnd {
  std::optional<CellId> cell;
  std::optional<DiagramPoint> point;  // Where it lies loose.
};

struct DrawioCell {
  std::string id;
  std::string label;  // Plain text.
  std::map<std::string, std::string> style;
  bool is_vertex = false;
  bool is_edge = false;
  bool is_relative = false;  // Placed along its parent, as labels and ports are.
  std::optional<CellId> parent;
  Box box;  // On the page.
  DrawioEnd source;
  DrawioEnd target;
  ElementSettings settings;
  Location where;

  std::string_view styled(const std::string& key) const;
  // Whether its shape or its named style holds `word`.
  bool looks_like(std::string_view word) const;
};

// `model` is an <mxGraphModel>. What the drawing hides is left out. Both throw InputError.
std::vector<DrawioCell> read_drawio_cells(const XmlDocument& xml, pugi::xml_node model,
                                          std::vector<Diagnostic>& warnings);
std::vector<DrawioCell> read_drawio_cells(const XmlDocument& xml, pugi::xml_node model);

}  // namespace notspot
