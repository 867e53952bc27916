// Puts items into a syntax tree and takes them out, in the style of their neighbours.
#pragma once

#include <cstddef>
#include <string>

#include "base/yaml/yaml_syntax.h"

namespace notspot {

// `key` is empty for a list. `value` is on one line, or missing.
SyntaxItem& insert_item(SyntaxNode& parent, std::size_t position, const std::string& key,
                        SyntaxNode value);
void erase_item(SyntaxNode& parent, std::size_t position);
void rename_item(SyntaxItem& item, const std::string& key);
void replace_value(SyntaxItem& item, SyntaxNode value);
// Replaces the value by an empty block whose items will stand in column `indent`.
void open_block(SyntaxItem& item, YamlNode::Kind kind, std::size_t indent);

}  // namespace notspot
