#include "base/formats/xml.h"

#include <fmt/core.h>

#include "base/system/out_of_memory.h"
#include "base/text/pasted_text.h"
#include "base/text/spellings.h"
#include "base/text/text.h"

namespace notspot {
namespace {

// The offset past a DOCTYPE that begins at `at`, whose brackets may hold further tags.
std::size_t past_doctype(std::string_view text, std::size_t at) {
  for (int depth = 0; at < text.size(); ++at) {
    if (text[at] == '"' || text[at] == '\'') at = text.find(text[at], at + 1);
    if (at == std::string_view::npos) break;
    depth += (text[at] == '<') - (text[at] == '>');
    if (depth == 0) return at + 1;
  }
  return text.size();
}

}  // namespace

std::string_view xml_root_name(std::string_view text) {
  for (text = trimmed(text); text.starts_with("<?") || text.starts_with("<!");) {
    const std::string_view closer = text.starts_with("<!--") ? "-->" : "?>";
    const bool doctype = text[1] == '!' && closer != "-->";
    if (!doctype && text.find(closer) == std::string_view::npos) return {};
    text =
        trimmed(text.substr(doctype ? past_doctype(text, 0) : text.find(closer) + closer.size()));
  }
  if (!text.starts_with('<')) return {};
  const std::string_view name = text.substr(1, text.find_first_of(" \t\n/>") - 1);
  return name.substr(name.rfind(':') + 1);
}

XmlDocument::XmlDocument(std::string_view text, PlaceOfByte place, unsigned options)
    : place_{std::move(place)} {
  const pugi::xml_parse_result result =
      document_.load_buffer(text.data(), text.size(), options, pugi::encoding_utf8);
  if (result.status == pugi::status_out_of_memory) throw OutOfMemory{};
  if (!result) {
    throw InputError{
        place_(result.offset),
        fmt::format("this is not well-formed XML: {}", lower_case(result.description())),
        hint_for_pasted_text(text, result.offset, "the file may have been cut short")};
  }
  // pugixml allows several, and all but the first would be left out in silence.
  for (pugi::xml_node node = root().next_sibling(); node; node = node.next_sibling())
    if (node.type() == pugi::node_element)
      throw InputError{at(node), "the file has a second root element",
                       "put one element around all the others, or split the file"};
}

std::string_view local_name(const char* name) {
  const std::string_view whole{name};
  return whole.substr(whole.rfind(':') + 1);
}

std::vector<pugi::xml_node> children_named(pugi::xml_node parent, std::string_view name) {
  std::vector<pugi::xml_node> found;
  for (const pugi::xml_node child : parent.children())
    if (local_name(child) == name) found.push_back(child);
  return found;
}

pugi::xml_node child_named(pugi::xml_node parent, std::string_view name) {
  return parent.find_child([&](pugi::xml_node child) { return local_name(child) == name; });
}

std::vector<pugi::xml_node> descendants_named(pugi::xml_node parent, std::string_view name) {
  std::vector<pugi::xml_node> found;
  parent.find_node([&](pugi::xml_node node) {
    if (local_name(node) == name) found.push_back(node);
    return false;
  });
  return found;
}

std::string text_within(pugi::xml_node element) {
  std::string text;
  for (const pugi::xml_node child : element.children()) text += child.value();
  return std::string{trimmed(text)};
}

}  // namespace notspot
