// The formats that can be imported. A file's content tells which it is in, never its name.
#pragma once

#include <string_view>

#include "importers/diagram.h"
#include "importers/source.h"

namespace notspot {

struct ImportFormat {
  std::string_view key;   // For --json.
  std::string_view name;  // For people.
  bool (*recognises)(const Source&);
  Diagram (*read_diagram)(const Source&);  // Null for a format that holds no diagram.
};

// Throws InputError where there is none.
const ImportFormat& format_of(const Source& source);

}  // namespace notspot
