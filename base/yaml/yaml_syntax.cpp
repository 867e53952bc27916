#include "base/yaml/yaml_syntax.h"

#include <yaml-cpp/eventhandler.h>
#include <yaml-cpp/parser.h>

#include <algorithm>
#include <sstream>
#include <string_view>
#include <utility>

#include "base/system/files.h"
#include "base/yaml/yaml_edit.h"

namespace notspot {
namespace {

// yaml-cpp tells the structure, but not where anything ends. This takes the structure alone.
class ShapeBuilder : public YAML::EventHandler {
 public:
  SyntaxNode take() { return std::move(root_); }

  void OnDocumentStart(const YAML::Mark&) override {}
  void OnDocumentEnd() override {}
  void OnNull(const YAML::Mark&, YAML::anchor_t anchor) override { add({.anchor = anchor}); }
  void OnAlias(const YAML::Mark&, YAML::anchor_t anchor) override {
    add({.kind = YamlNode::Kind::scalar, .alias = anchor});
  }
  void OnScalar(const YAML::Mark&, const std::string& tag, YAML::anchor_t anchor,
                const std::string& value) override {
    add({.kind = YamlNode::Kind::scalar,
         .tagged = tag.size() > 1,
         .anchor = anchor,
         .value = value});
  }
  void OnSequenceStart(const YAML::Mark&, const std::string& tag, YAML::anchor_t anchor,
                       YAML::EmitterStyle::value style) override {
    open(YamlNode::Kind::list, tag, anchor, style);
  }
  void OnMapStart(const YAML::Mark&, const std::string& tag, YAML::anchor_t anchor,
                  YAML::EmitterStyle::value style) override {
    open(YamlNode::Kind::map, tag, anchor, style);
  }
  void OnSequenceEnd() override { close(); }
  void OnMapEnd() override { close(); }

 private:
  struct Open {
    SyntaxNode node;
    bool has_key = false;
  };

  void open(YamlNode::Kind kind, const std::string& tag, YAML::anchor_t anchor,
            YAML::EmitterStyle::value style) {
    const bool flow = style == YAML::EmitterStyle::Flow;
    open_.push_back({{.kind = kind, .flow = flow, .tagged = tag.size() > 1, .anchor = anchor}});
  }

  void close() {
    SyntaxNode done = std::move(open_.back().node);
    open_.pop_back();
    add(std::move(done));
  }

  void add(SyntaxNode node) {
    if (open_.empty()) {
      root_ = std::move(node);
      return;
    }
    Open& parent = open_.back();
    if (parent.node.kind == YamlNode::Kind::list) {
      parent.node.items.push_back({.value = std::move(node)});
      return;
    }
    if (parent.has_key)
      parent.node.items.back().value = std::move(node);
    else
      parent.node.items.push_back({.key = std::move(node)});
    parent.has_key = !parent.has_key;
  }

  std::vector<Open> open_;
  SyntaxNode root_;
};

// Walks the text along a known structure, and hands each character to its node.
class SyntaxReader {
 public:
  SyntaxReader(const std::string& text, const std::string& file)
      : text_{"\n" + text}, file_{file} {}

  void read_document(SyntaxItem& document) {
    if (document.value.kind == YamlNode::Kind::empty) {
      document.gap = take_to(text_.size() - (text_.ends_with('\n') ? 1 : 0));
      document.trail = take_to(text_.size());
      return;
    }
    while (text_[after_space()] == '%') document.gap += take_to(line_end(after_space()));
    if (const std::size_t first = after_space(); is_word(first, "---"))
      document.gap += take_to(first + 3);
    read_value(document);
    document.trail = take_to(text_.size());
  }

 private:
  std::string take_to(std::size_t end) {
    const std::size_t begin = std::exchange(at_, std::min(end, text_.size()));
    return text_.substr(begin, at_ - begin);
  }

  std::size_t find_first(const char* any, std::size_t from) const {
    return std::min(text_.find_first_of(any, from), text_.size());
  }
  std::size_t skip(const char* any, std::size_t from) const {
    return std::min(text_.find_first_not_of(any, from), text_.size());
  }
  std::size_t line_end(std::size_t from) const { return find_first("\n", from); }

  // The next character that is neither blank nor part of a comment.
  std::size_t after_space() const {
    std::size_t next = skip(" \t\n", at_);
    while (text_[next] == '#') next = skip(" \t\n", line_end(next));
    return next;
  }

  bool is_word(std::size_t begin, std::string_view word) const {
    return text_.compare(begin, word.size(), word) == 0 &&
           find_first(" \t\n,]}:", begin) == begin + word.size();
  }

  // Takes the rest of the line if it holds no more than a comment.
  std::string take_comment() {
    const std::size_t next = skip(" \t", at_);
    return text_[next] == '#' || text_[next] == '\n' ? take_to(line_end(next)) : "";
  }

  std::string take_through(char indicator) {
    const std::size_t next = after_space();
    if (text_[next] != indicator) refuse(next);
    return take_to(next + 1);
  }

  [[noreturn]] void refuse(std::size_t offset) const {
    throw InputError{locate(std::string_view{text_}.substr(1), offset - 1, file_),
                     "this form of YAML cannot be edited", "write it as 'key: value' or '- item'"};
  }

  void read_properties(SyntaxNode& node) {
    for (int left = (node.anchor != 0 ? 1 : 0) + (node.tagged ? 1 : 0); left > 0; --left)
      node.properties += take_to(find_first(" \t\n,]}", after_space()));
  }

  std::size_t quoted_end(std::size_t begin) const {
    const char quote = text_[begin];
    for (std::size_t i = begin + 1; i < text_.size(); ++i) {
      if (quote == '"' ? text_[i] == '\\' : text_[i] == quote && text_[i + 1] == quote)
        ++i;
      else if (text_[i] == quote)
        return i + 1;
    }
    refuse(begin);
  }

  std::size_t scalar_end(const SyntaxNode& node) const {
    std::size_t end = after_space();
    if (node.alias != 0) return find_first(" \t\n,]}", end);
    if (text_[end] == '"' || text_[end] == '\'') return quoted_end(end);
    if (text_[end] == '|' || text_[end] == '>')
      end = line_end(end);
    else if (node.value.empty())
      return at_;
    // Folding changes only blank space, so the other characters are all there, in order.
    for (const char c : node.value) {
      if (c == ' ' || c == '\t' || c == '\n') continue;
      end = skip(" \t\n", end);
      if (text_[end] != c) refuse(end);
      ++end;
    }
    return end;
  }

  // The end of a null that is spelt out, or else the present place.
  std::size_t null_end(bool is_key) const {
    const std::size_t next = after_space();
    for (const std::string_view word : {"~", "null", "Null", "NULL"})
      if (is_word(next, word) && (is_key || text_[skip(" \t", next + word.size())] != ':'))
        return next + word.size();
    return at_;
  }

  void read_value(SyntaxItem& item) {
    SyntaxNode& node = item.value;
    const bool missing = node.kind == YamlNode::Kind::empty && null_end(false) == at_;
    if (!node.is_block() && !missing) item.gap += take_to(after_space());
    read_properties(node);
    if (node.is_block())
      read_block(node);
    else if (node.flow)
      read_flow(node);
    else
      node.head = take_to(node.kind == YamlNode::Kind::empty ? null_end(false) : scalar_end(node));
  }

  void read_key(SyntaxItem& item) {
    if (is_word(at_, "?")) refuse(at_);
    SyntaxNode& key = item.key;
    read_properties(key);
    key.head = take_to(key.kind == YamlNode::Kind::empty ? null_end(true) : scalar_end(key));
    if (key.kind == YamlNode::Kind::empty) key.value = key.head;
    if (text_[after_space()] == ':') item.gap = take_through(':');
  }

  void read_lead(SyntaxNode& parent, SyntaxItem& item) {
    item.lead = take_to(after_space());
    if (&item == &parent.items.front()) parent.indent = at_ - text_.rfind('\n', at_) - 1;
  }

  void read_block(SyntaxNode& node) {
    node.head = take_comment();
    for (SyntaxItem& item : node.items) {
      read_lead(node, item);
      if (node.kind == YamlNode::Kind::map)
        read_key(item);
      else
        item.gap = take_through('-');
      read_value(item);
      item.trail = take_comment();
    }
  }

  void read_flow(SyntaxNode& node) {
    const bool is_map = node.kind == YamlNode::Kind::map;
    // A map of one entry needs no braces inside a list.
    const bool bare = is_map && text_[after_space()] != '{';
    if (!bare) node.head = take_through(is_map ? '{' : '[');
    for (SyntaxItem& item : node.items) {
      read_lead(node, item);
      if (is_map) read_key(item);
      read_value(item);
      if (bare) return;
      if (text_[after_space()] == ',') item.comma = take_through(',');
      if (text_[skip(" \t", at_)] == '#') item.trail = take_comment();
    }
    node.tail = take_through(is_map ? '}' : ']');
  }

  std::string text_;
  const std::string& file_;
  std::size_t at_ = 0;
};

void write_item(const SyntaxItem& item, std::string& out);

void write_node(const SyntaxNode& node, std::string& out) {
  out += node.properties;
  if (node.is_block() && node.items.empty())
    out += node.kind == YamlNode::Kind::map ? " {}" : " []";
  out += node.head;
  bool in_comment = false;
  const auto end_comment = [&](const std::string& next) {
    if (node.flow && in_comment && !next.starts_with('\n'))
      out += '\n' + std::string(node.indent, ' ');
  };
  for (const SyntaxItem& item : node.items) {
    end_comment(item.lead);
    write_item(item, out);
    in_comment = !item.trail.empty();
  }
  end_comment(node.tail);
  out += node.tail;
}

void write_item(const SyntaxItem& item, std::string& out) {
  out += item.lead;
  write_node(item.key, out);
  out += item.gap;
  write_node(item.value, out);
  out += item.comma;
  out += item.trail;
}

}  // namespace

SyntaxItem read_syntax(const std::string& text, const std::string& file) {
  std::istringstream stream{text + "\n#"};
  ShapeBuilder builder;
  YAML::Parser{stream}.HandleNextDocument(builder);
  SyntaxItem document{.value = builder.take()};
  SyntaxReader{text, file}.read_document(document);
  return document;
}

std::string write_syntax(const SyntaxItem& document) {
  std::string out;
  write_item(document, out);
  return out.erase(0, 1);
}

SyntaxNode flow_copy(const SyntaxNode& node) {
  SyntaxNode copy{
      .kind = node.kind, .flow = node.is_collection(), .alias = node.alias, .value = node.value};
  if (!node.is_collection()) {
    const std::size_t begin = node.head.find_first_not_of(" \t\n");
    copy.head = begin == std::string::npos ? "" : node.head.substr(begin);
    const bool quoted = copy.head.starts_with('"') || copy.head.starts_with('\'');
    if (copy.head.find_first_of(quoted ? "\n" : "\n,[]{}?:|") != std::string::npos)
      copy.head = yaml_scalar(node.value);
    return copy;
  }
  const bool is_map = node.kind == YamlNode::Kind::map;
  copy.head = is_map ? "{" : "[";
  copy.tail = is_map ? "}" : "]";
  for (const SyntaxItem& item : node.items) {
    if (!copy.items.empty()) copy.items.back().comma = ",";
    SyntaxNode value = flow_copy(item.value);
    if (value.head.empty() && !is_map) value.head = "~";
    copy.items.push_back({.lead = copy.items.empty() ? "" : " ",
                          .key = flow_copy(item.key),
                          .gap = is_map ? ": " : "",
                          .value = std::move(value)});
  }
  return copy;
}

}  // namespace notspot
