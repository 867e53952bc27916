#include "base/yaml/yaml_splice.h"

#include <utility>

#include "base/text/text.h"
#include "base/yaml/yaml_edit.h"

namespace notspot {
namespace {

bool breaks_line(const std::string& text) { return text.find('\n') != std::string::npos; }
bool holds_comment(const std::string& text) { return text.find('#') != std::string::npos; }

// Where its value starts, counted from its key, if spaces were put in to line the values up.
std::size_t aligned_width(const SyntaxItem& item) {
  if (!item.gap.starts_with(":  ") || breaks_line(item.gap)) return 0;
  return count_characters(item.key.head) + item.gap.size();
}

void align(SyntaxItem& item, std::size_t width) {
  const std::size_t used = count_characters(item.key.head) + 1;
  item.gap = ":" + std::string(width > used ? width - used : 1, ' ');
}

SyntaxNode key_node(const std::string& key) {
  return {.kind = YamlNode::Kind::scalar, .value = key, .head = yaml_scalar(key)};
}

// What stands between two items.
std::string separator(const SyntaxNode& parent) {
  if (!parent.flow) return '\n' + std::string(parent.indent, ' ');
  // Items that fill their lines are not one to a line, so the last two decide.
  const std::size_t count = parent.items.size();
  const std::string& last = parent.items.back().lead;
  const bool own_lines =
      breaks_line(last) && (count < 3 || breaks_line(parent.items[count - 2].lead));
  return own_lines ? last.substr(last.rfind('\n')) : " ";
}

void give_braces(SyntaxNode& node) {
  if (!node.flow || !node.head.empty()) return;
  node.head = "{";
  node.tail = "}";
}

// The comment on the line of the key, wherever the kind of its value has put it.
std::string take_line_comment(SyntaxItem& item) {
  return std::exchange(item.value.is_block() ? item.value.head : item.trail, "");
}

}  // namespace

SyntaxItem& insert_item(SyntaxNode& parent, std::size_t position, const std::string& key,
                        SyntaxNode value) {
  give_braces(parent);
  std::vector<SyntaxItem>& items = parent.items;
  SyntaxItem item{.gap = parent.flow ? "" : "-"};
  if (!parent.flow || !items.empty()) item.lead = separator(parent);
  if (parent.kind == YamlNode::Kind::map) {
    item.key = key_node(key);
    item.gap = ":";
    if (!items.empty() && value.is_collection()) align(item, aligned_width(items.back()));
  }
  replace_value(item, std::move(value));

  if (position == 0 && !items.empty() && !breaks_line(items[0].lead))
    std::swap(item.lead, items[0].lead);
  if (parent.flow && position < items.size()) item.comma = ",";
  if (parent.flow && position == items.size() && !items.empty()) {
    if (items.back().comma.empty())
      items.back().comma = ",";
    else
      item.comma = ",";
  }
  if (!parent.flow && position == items.size()) item.lead.insert(0, std::exchange(parent.tail, ""));
  return *items.insert(items.begin() + static_cast<std::ptrdiff_t>(position), std::move(item));
}

void erase_item(SyntaxNode& parent, std::size_t position) {
  give_braces(parent);
  std::vector<SyntaxItem>& items = parent.items;
  const std::string lead = items[position].lead;
  const std::string lines_above = breaks_line(lead) ? lead.substr(0, lead.rfind('\n')) : "";
  if (position + 1 < items.size()) {
    std::string& next = items[position + 1].lead;
    if (!breaks_line(next) || (position == 0 && !breaks_line(lead) && !holds_comment(next)))
      next = lead;
    else if (holds_comment(lines_above) || !next.starts_with("\n\n"))
      next.insert(0, lines_above);
  } else {
    if (position > 0 && items[position].comma.empty()) items[position - 1].comma.clear();
    if (holds_comment(lines_above)) {
      const bool open_line = parent.flow && !parent.tail.starts_with('\n');
      parent.tail.insert(0, open_line ? lead : lines_above);
    }
  }
  items.erase(items.begin() + static_cast<std::ptrdiff_t>(position));
}

void rename_item(SyntaxItem& item, const std::string& key) {
  const std::size_t width = aligned_width(item);
  item.key = key_node(key);
  // Only a quoted key may have its value right after the colon.
  if (width > 0 || (item.gap == ":" && !item.value.is_block() && !item.value.head.empty()))
    align(item, width);
}

void replace_value(SyntaxItem& item, SyntaxNode value) {
  const bool keyed = !item.key.head.empty();
  item.trail = take_line_comment(item);
  if (keyed && item.gap.empty()) item.gap = ":";
  if (value.head.empty() && !holds_comment(item.gap))
    item.gap.erase(item.gap.find_last_not_of(" \t\n") + 1);
  else if (item.gap.ends_with(':') || item.gap.ends_with('-'))
    item.gap += ' ';
  item.value = std::move(value);
}

void open_block(SyntaxItem& item, YamlNode::Kind kind, std::size_t indent) {
  std::string comment = take_line_comment(item);
  item.gap.erase(item.gap.find_last_not_of(" \t\n") + 1);
  item.value = {.kind = kind, .indent = indent, .head = std::move(comment)};
}

}  // namespace notspot
