// A YAML text as a tree that owns every character of it, so that it can be changed and written
// back.
#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "base/yaml/yaml.h"

namespace notspot {

struct SyntaxItem;

// Its text is `properties`, `head`, each item, then `tail`.
struct SyntaxNode {
  YamlNode::Kind kind = YamlNode::Kind::empty;
  bool flow = false;
  bool tagged = false;
  std::size_t anchor = 0;  // The number of the anchor that it defines, or 0.
  std::size_t alias = 0;   // The number of the anchor that it refers to, or 0.
  std::size_t indent = 0;  // The column of its first item, from 0.
  std::string value;       // What a scalar says.
  std::string properties;  // Its anchor and tag.
  std::string head;        // A scalar as written, a bracket, or the rest of the line above a block.
  std::vector<SyntaxItem> items;
  std::string tail;

  bool is_collection() const { return kind == YamlNode::Kind::list || kind == YamlNode::Kind::map; }
  bool is_block() const { return is_collection() && !flow; }
};

// An entry of a map, or an item of a list. Its text is its members in order.
struct SyntaxItem {
  std::string lead;  // From the end of the line before: blank lines, comments and indentation.
  SyntaxNode key;
  std::string gap;  // The colon or dash, and the space after it.
  SyntaxNode value;
  std::string comma;
  std::string trail;  // The comment on its line.
};

// The whole text as the one item of no collection. It must have passed parse_yaml(). A line break
// is put in front, so that the first line is like any other.
SyntaxItem read_syntax(const std::string& text, const std::string& file);
std::string write_syntax(const SyntaxItem& document);

// A copy on one line, without comments and anchors.
SyntaxNode flow_copy(const SyntaxNode& node);

}  // namespace notspot
