// Where diagrams may stand in a text file, which is a Markdown document or else one diagram.
#pragma once

#include <cstddef>
#include <string>
#include <vector>

namespace notspot {

struct TextBlock {
  enum class Kind {
    fenced,
    plantuml,  // From @startuml on, outside any fence.
    stray      // A line outside any fence that looks like the first of a diagram.
  };

  Kind kind = Kind::fenced;
  std::string language;  // What its fence calls it, in lower case.
  std::size_t opening = 0;
  std::size_t begin = 0;
  std::size_t size = 0;
};

// In the order of the file. The marks of a block quote within a fence are changed to spaces.
std::vector<TextBlock> find_text_blocks(std::string& text);

}  // namespace notspot
