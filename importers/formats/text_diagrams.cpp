#include "importers/formats/text_diagrams.h"

#include <fmt/core.h>

#include "importers/labels.h"

namespace notspot {

void warn_of_unknown_line(Diagram& diagram, const Location& where, std::string_view line) {
  diagram.warn(where, fmt::format("this line was not understood, and was left out: {}",
                                  one_line(line.substr(0, 100))));
}

void add_page(Diagram& whole, Diagram page) {
  page.pages = {page.name.empty() ? std::to_string(whole.pages.size() + 1) : page.name};
  whole.absorb(std::move(page));
}

}  // namespace notspot
