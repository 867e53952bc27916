// Text in which "${name}" stands for what a pattern's group matched.
#pragma once

#include <string>
#include <string_view>

namespace notspot {

// `group` gives the text for a name. What it gives is not searched again.
template <class Lookup>
std::string fill_in_groups(std::string_view text, const Lookup& group) {
  std::string filled;
  for (;;) {
    const std::size_t open = text.find("${");
    const std::size_t close = text.find('}', open);
    if (close == std::string_view::npos) return filled.append(text);
    filled.append(text.substr(0, open));
    filled.append(group(std::string{text.substr(open + 2, close - open - 2)}));
    text.remove_prefix(close + 1);
  }
}

}  // namespace notspot
