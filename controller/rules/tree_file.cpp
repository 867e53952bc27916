#include "controller/rules/tree_file.h"

#include <fmt/core.h>

#include "base/formats/xml.h"
#include "base/system/files.h"
#include "base/text/text.h"

namespace notspot {
namespace {

constexpr std::size_t tree_file_limit = std::size_t{256} << 20;
constexpr std::size_t tree_depth_limit = 1000;

Tree tree_of_element(const XmlDocument& xml, pugi::xml_node element, std::size_t depth = 1) {
  if (depth > tree_depth_limit)
    throw InputError{xml.at(element),
                     fmt::format("the tree is nested more than {} deep", tree_depth_limit)};
  Tree tree{element.name()};
  for (const pugi::xml_node child : element.children()) {
    if (child.type() == pugi::node_element)
      tree.children.push_back(tree_of_element(xml, child, depth + 1));
    else
      tree.text += child.value();
  }
  return tree;
}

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
  const std::string text = read_text_file(file, tree_file_limit);
  // White space is kept because it may lie between two parts of one text.
  const XmlDocument xml{text, [&](std::size_t offset) { return locate(text, offset, file); },
                        pugi::parse_default | pugi::parse_ws_pcdata};
  for (const pugi::xml_node node : xml.root().children()) {
    if (node.type() != pugi::node_element) continue;
    if (node.name() != label)
      throw InputError{xml.at(node),
                       fmt::format("expected <{}>, but found <{}>", label, printable(node.name())),
                       fmt::format("the file needs one root element around its <{}> trees", label)};
    visit(tree_of_element(xml, node), [&] { return xml.at(node); });
  }
}

}  // namespace notspot
