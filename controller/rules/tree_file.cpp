#include "controller/rules/tree_file.h"

#include <fmt/core.h>

#include <pugixml.hpp>

#include "controller/rules/rule.h"
#include "model/files.h"
#include "model/text.h"

namespace notspot {
namespace {

constexpr std::size_t tree_file_limit = std::size_t{256} << 20;
constexpr std::size_t tree_depth_limit = 1000;

class XmlFile {
 public:
  explicit XmlFile(const std::filesystem::path& file)
      : name_{file.string()}, text_{read_text_file(file, tree_file_limit)} {
    // White space is kept because it may lie between two parts of one text.
    const pugi::xml_parse_result result =
        document_.load_buffer(text_.data(), text_.size(),
                              pugi::parse_default | pugi::parse_ws_pcdata, pugi::encoding_utf8);
    if (!result)
      throw InputError{location_at(result.offset),
                       fmt::format("this is not well-formed XML: {}", result.description())};
  }

  pugi::xml_node root() const {
    const pugi::xml_node first = document_.document_element();
    for (pugi::xml_node node = first.next_sibling(); node; node = node.next_sibling())
      if (node.type() == pugi::node_element)
        throw InputError{location_of(node), "the file has a second root element",
                         "put one element, of any name, around all the trees"};
    return first;
  }

  // An element's offset is that of its name, after the '<'.
  Location location_of(pugi::xml_node element) const {
    return location_at(element.offset_debug() - 1);
  }

  Tree tree_of(pugi::xml_node element, std::size_t depth = 1) const {
    if (depth > tree_depth_limit)
      throw InputError{location_of(element),
                       fmt::format("the tree is nested more than {} deep", tree_depth_limit)};
    Tree tree{element.name()};
    for (const pugi::xml_node child : element.children()) {
      if (child.type() == pugi::node_element)
        tree.children.push_back(tree_of(child, depth + 1));
      else
        tree.text += child.value();
    }
    return tree;
  }

 private:
  Location location_at(std::ptrdiff_t offset) const {
    return location_after({name_, 1, 1}, std::string_view{text_}.substr(0, offset));
  }

  std::string name_;
  std::string text_;
  pugi::xml_document document_;
};

void append_xml_text(std::string& xml, const std::string& text) {
  constexpr std::string_view replacement = "\ufffd";
  const std::string valid = valid_utf8(text);
  for (std::string_view rest = valid; !rest.empty();) {
    const char c = rest.front();
    const bool non_character = rest.starts_with("\xef\xbf\xbe") || rest.starts_with("\xef\xbf\xbf");
    if (c == '&' || c == '<' || c == '>' || c == '\t' || c == '\n' || c == '\r')
      xml += c == '&' ? "&amp;" : c == '<' ? "&lt;" : c == '>' ? "&gt;" : fmt::format("&#{};", +c);
    else if (non_character || static_cast<unsigned char>(c) < ' ')
      xml += replacement;
    else
      xml += c;
    rest.remove_prefix(non_character ? replacement.size() : 1);
  }
}

void append_xml(std::string& xml, const Tree& tree) {
  xml += "<" + tree.label + ">";
  append_xml_text(xml, tree.text);
  for (const Tree& child : tree.children) append_xml(xml, child);
  xml += "</" + tree.label + ">";
}

}  // namespace

std::string tree_xml(const Tree& tree) {
  std::string xml;
  append_xml(xml, tree);
  return xml;
}

void read_trees(const std::filesystem::path& file, std::string_view label,
                const TreeVisitor& visit) {
  const XmlFile xml{file};
  for (const pugi::xml_node node : xml.root().children()) {
    if (node.type() != pugi::node_element) continue;
    if (node.name() != label)
      throw InputError{xml.location_of(node),
                       fmt::format("expected <{}>, but found <{}>", label, printable(node.name())),
                       fmt::format("the file needs one root element around its <{}> trees", label)};
    visit(xml.tree_of(node), [&] { return xml.location_of(node); });
  }
}

}  // namespace notspot
