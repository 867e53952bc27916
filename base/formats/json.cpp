#include "base/formats/json.h"

#include <fmt/core.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "base/system/files.h"
#include "base/text/pasted_text.h"

namespace notspot {
namespace {

// Copying or comparing a value recurses.
void check_json_nesting(std::string_view text, const std::string& file) {
  constexpr int deepest_json = 64;
  int depth = 0;
  for (std::size_t at = 0; at < text.size(); ++at) {
    const char c = text[at];
    if (c == '"') {
      for (++at; at < text.size() && text[at] != '"'; ++at) at += text[at] == '\\' ? 1 : 0;
    } else if (c == '/') {
      const std::string_view closer = text.substr(at).starts_with("/*") ? "*/" : "\n";
      at = std::min(text.find(closer, at + 2), text.size()) + closer.size() - 1;
    } else if (c == ']' || c == '}') {
      --depth;
    } else if ((c == '[' || c == '{') && ++depth > deepest_json) {
      throw InputError{locate(text, at, file),
                       fmt::format("this is nested more than {} deep", deepest_json)};
    }
  }
}

}  // namespace

nlohmann::json parse_json(std::string_view text, const std::string& file, std::string_view hint) {
  check_json_nesting(text, file);
  try {
    return nlohmann::json::parse(text, nullptr, true, true);
  } catch (const nlohmann::json::parse_error& error) {
    const std::size_t offset = std::min(error.byte - 1, text.size());
    const Location where = locate(text, offset, file);
    if (offset == text.size()) throw InputError{where, "the JSON ends too soon", std::string{hint}};
    const std::string what = error.what();
    throw InputError{where, "this is not valid JSON: " + what.substr(what.find(": ") + 2, 200),
                     hint_for_pasted_text(text, offset, hint)};
  } catch (const nlohmann::json::out_of_range&) {
    throw InputError{{file}, "the JSON holds a number that is too large"};
  }
}

}  // namespace notspot
