#include "importers/formats.h"

#include <vector>

#include "importers/formats/readers.h"
#include "model/text.h"

namespace notspot {
namespace {

// The first that recognises a file reads it, so the least particular come last.
const std::vector<ImportFormat> import_formats{
    {"csv", "a CSV edge list", is_edge_list, read_edge_list},
};

}  // namespace

const ImportFormat& format_of(const Source& source) {
  if (trimmed(source.text()).empty()) throw InputError{{source.file()}, "the file is empty"};
  std::vector<std::string> names;
  for (const ImportFormat& format : import_formats) {
    if (format.recognises(source)) return format;
    names.emplace_back(format.name);
  }
  throw InputError{source.at(0), "this is in no format that can be imported",
                   "the formats are " + joined(names) + " with the columns 'from' and 'to'"};
}

}  // namespace notspot
