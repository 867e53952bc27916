#include "importers/formats/text_diagrams.h"

#include <fmt/core.h>

#include "base/text/pasted_text.h"
#include "importers/labels.h"

namespace notspot {

void warn_of_unknown_line(Diagram& diagram, const Location& where, std::string_view line) {
  diagram.warn(where,
               fmt::format("this line was not understood, and was left out: {}",
                           one_line(line.substr(0, 100))),
               hint_for_pasted_text(line, 0));
}

}  // namespace notspot
