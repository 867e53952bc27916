#include "base/yaml/yaml.h"

#include <fmt/core.h>
#include <yaml-cpp/eventhandler.h>
#include <yaml-cpp/exceptions.h>
#include <yaml-cpp/parser.h>

#include <cctype>
#include <map>
#include <optional>
#include <sstream>
#include <unordered_map>

#include "base/system/files.h"
#include "base/text/pasted_text.h"
#include "base/text/text.h"

namespace notspot {
namespace {

using Kind = YamlNode::Kind;

constexpr std::size_t deepest_nesting = 64;
constexpr std::size_t most_values = 5'000'000;
constexpr std::size_t most_alias_bytes = std::size_t{128} << 20;

InputError nested_too_deep(const Location& where) {
  return {where, fmt::format("nested more than {} deep", deepest_nesting)};
}

// To YAML it is a letter, so it would become part of a name, or join a key to its value.
void refuse_no_break_space(std::string_view plain, const Location& where) {
  if (plain.starts_with(no_break_space) || plain.ends_with(no_break_space) ||
      plain.starts_with("-\u00a0") || plain.find(":\u00a0") != std::string_view::npos) {
    throw InputError{where, fmt::format("'{}' has a space that YAML takes for a letter", plain),
                     std::string{no_break_space_hint}};
  }
}

// yaml-cpp's own tree drops duplicate keys' places, reads `null` as no name at all and shares
// aliased nodes, so ours is built from the parser's events.
class TreeBuilder : public YAML::EventHandler {
 public:
  TreeBuilder(std::string_view text, const std::string& file) : text_{text}, last_{file, 1, 1} {}

  YamlNode take() { return root_ ? std::move(*root_) : YamlNode{.where = {last_.file, 1, 1}}; }

  const Location& last_place() const { return last_; }

  void OnDocumentStart(const YAML::Mark&) override {}
  void OnDocumentEnd() override {}

  void OnNull(const YAML::Mark& mark, YAML::anchor_t anchor) override {
    YamlNode node{.where = place(mark)};
    const std::string_view rest = text_.substr(last_offset_);
    const bool is_key = !open_.empty() && open_.back().node.kind == Kind::map && !open_.back().key;
    for (const std::string_view word : {"null", "Null", "NULL"}) {
      // The mark of a missing value is that of whatever follows, which may be a key "null".
      if (rest.starts_with(word) && rest.find_first_of(" \t\n,]}:") == word.size() &&
          (is_key || rest[word.size()] != ':'))
        node.text = word;
    }
    add(std::move(node), anchor, size_);
  }

  void OnAlias(const YAML::Mark& mark, YAML::anchor_t anchor) override {
    const auto known = anchors_.find(anchor);
    if (known == anchors_.end()) throw InputError{place(mark), "an alias stands inside its anchor"};
    const Anchored& original = known->second;
    if (open_.size() + original.depth > deepest_nesting) throw nested_too_deep(place(mark));
    count_copy(original.size, place(mark));
    const std::size_t size_before = std::exchange(size_, size_ + original.size);
    add(original.node, YAML::NullAnchor, size_before, original.depth);
  }

  void OnScalar(const YAML::Mark& mark, const std::string& tag, YAML::anchor_t anchor,
                const std::string& value) override {
    if (tag == "?") refuse_no_break_space(value, place(mark));
    YamlNode node{.kind = Kind::scalar, .text = value, .quoted = tag == "!", .where = place(mark)};
    node.tagged = text_.substr(last_offset_).starts_with('!');
    add(std::move(node), anchor, size_);
  }

  void OnSequenceStart(const YAML::Mark& mark, const std::string&, YAML::anchor_t anchor,
                       YAML::EmitterStyle::value) override {
    open(Kind::list, mark, anchor);
  }
  void OnMapStart(const YAML::Mark& mark, const std::string&, YAML::anchor_t anchor,
                  YAML::EmitterStyle::value) override {
    open(Kind::map, mark, anchor);
  }
  void OnSequenceEnd() override { close(); }
  void OnMapEnd() override { close(); }

 private:
  struct Open {
    YamlNode node;
    YAML::anchor_t anchor;
    std::size_t size_before;
    std::size_t depth = 1;
    std::optional<YamlNode> key;
    std::unordered_map<std::string, int> line_of_key;
    std::vector<YamlNode> merged;
  };
  struct Anchored {
    YamlNode node;
    std::size_t size;
    std::size_t depth;
  };

  // yaml-cpp counts columns in bytes. Counting on from the last place keeps long lines linear.
  Location place(const YAML::Mark& mark) {
    const std::size_t offset = std::min<std::size_t>(mark.pos, text_.size());
    if (mark.line + 1 != last_.line || offset < last_offset_) {
      last_offset_ = offset - std::min<std::size_t>(mark.column, offset);
      last_.line = mark.line + 1;
      last_.column = 1;
    }
    last_.column +=
        static_cast<int>(count_characters(text_.substr(last_offset_, offset - last_offset_)));
    last_offset_ = offset;
    return last_;
  }

  void count_copy(std::size_t size, const Location& where) {
    copied_ += size;
    if (copied_ > most_alias_bytes) {
      throw InputError{where, fmt::format("aliases expand to over {} MiB", most_alias_bytes >> 20),
                       "avoid aliases of nodes that hold aliases"};
    }
  }

  void open(Kind kind, const YAML::Mark& mark, YAML::anchor_t anchor) {
    if (open_.size() == deepest_nesting) throw nested_too_deep(place(mark));
    open_.push_back({{.kind = kind, .where = place(mark)}, anchor, size_});
  }

  void close() {
    Open done = std::move(open_.back());
    open_.pop_back();
    for (YamlNode& source : done.merged) {
      if (source.kind != Kind::map)
        throw InputError{source.where, "only a map can be merged by <<"};
      for (YamlEntry& entry : source.entries)
        if (done.line_of_key.emplace(entry.key, entry.where.line).second)
          done.node.entries.push_back(std::move(entry));
    }
    add(std::move(done.node), done.anchor, done.size_before, done.depth);
  }

  void add(YamlNode node, YAML::anchor_t anchor, std::size_t size_before, std::size_t depth = 0) {
    size_ += sizeof(YamlNode) + node.text.size() + node.where.file.size();
    if (anchor != YAML::NullAnchor) {
      count_copy(size_ - size_before, node.where);
      anchors_[anchor] = {node, size_ - size_before, depth};
    }
    if (open_.empty()) return add_document(std::move(node));
    Open& parent = open_.back();
    parent.depth = std::max(parent.depth, depth + 1);
    if (parent.node.kind == Kind::list)
      parent.node.items.push_back(std::move(node));
    else if (!parent.key)
      parent.key = std::move(node);
    else
      add_entry(parent, *std::exchange(parent.key, std::nullopt), std::move(node));
  }

  void add_document(YamlNode node) {
    if (node.kind == Kind::empty && node.text.empty()) return;
    if (root_) throw InputError{node.where, "a second YAML document", "remove the '---' above it"};
    root_ = std::move(node);
  }

  static void add_entry(Open& map, YamlNode key, YamlNode value) {
    if (key.text.empty()) throw InputError{key.where, "a key must be a name"};
    if (key.text == "<<" && !key.quoted) {
      if (value.kind != Kind::list) return map.merged.push_back(std::move(value));
      for (YamlNode& item : value.items) map.merged.push_back(std::move(item));
      return;
    }
    if (const auto [first, fresh] = map.line_of_key.emplace(key.text, key.where.line); !fresh) {
      throw InputError{key.where, fmt::format("duplicate key '{}'", key.text),
                       fmt::format("it is also on line {}; keep one of them", first->second)};
    }
    if (value.kind == Kind::empty && value.text.empty()) value.where = key.where;
    map.node.entries.push_back({std::move(key.text), std::move(key.where), std::move(value)});
  }

  std::string_view text_;
  Location last_;
  std::size_t last_offset_ = 0;
  std::vector<Open> open_;
  std::map<YAML::anchor_t, Anchored> anchors_;
  std::optional<YamlNode> root_;
  std::size_t size_ = 0;    // Roughly the tree's bytes in memory.
  std::size_t copied_ = 0;  // The same, of anchors and aliases.
};

std::string syntax_hint(std::string_view text, std::size_t offset, const std::string& message) {
  const std::string_view line = line_around(text, offset);
  if (line.substr(0, line.find_first_not_of(" \t")).find('\t') != std::string_view::npos)
    return "indent with spaces, not tabs";
  // A key that is joined to its value shows only at the next key.
  const std::string_view above = trimmed(text.substr(0, line.data() - text.data()));
  if (line_around(above, above.size()).find(no_break_space) != std::string_view::npos)
    return fmt::format("in the line above, {}", no_break_space_hint);
  return hint_for_pasted_text(
      text, offset,
      message.find("flow") != std::string::npos
          ? "look for an unclosed [ or { above, or put the text in quotes"
          : "check the indentation, and put quotes around text that holds ': ', ' #', { or [");
}

// yaml-cpp may take in all of a bracketed value before it yields any, at a hundred bytes a sign. So
// the signs that a value needs are counted first, whether or not they stand in quotes.
void check_yaml_size(const std::string& text, const std::string& file) {
  constexpr std::size_t surely_too_deep = 100'000;
  std::size_t signs = 0;
  std::size_t depth = 0;
  std::size_t first_too_deep = 0;
  for (std::size_t at = 0; at < text.size(); ++at) {
    const char c = text[at];
    const bool opens = c == '[' || c == '{';
    const bool is_dash = c == '-' && std::isspace(static_cast<unsigned char>(text[at + 1]));
    if ((opens || is_dash || c == ',' || c == ':' || c == '?') && ++signs > most_values) {
      throw InputError{locate(text, at, file),
                       fmt::format("the file is over the limit of {} values", most_values)};
    }
    if ((c == ']' || c == '}') && depth > 0) --depth;
    if (opens && depth++ == deepest_nesting) first_too_deep = at;
    if (depth > surely_too_deep) throw nested_too_deep(locate(text, first_too_deep, file));
  }
}

}  // namespace

const YamlNode* YamlNode::find(std::string_view key) const {
  for (const YamlEntry& entry : entries)
    if (entry.key == key) return &entry.value;
  return nullptr;
}

YamlNode parse_yaml(const std::string& text, const std::string& file) {
  check_yaml_size(text, file);
  // yaml-cpp overlooks an unclosed quote when only blank space lies before the end of the file.
  const std::string terminated = text + "\n#";
  std::istringstream stream{terminated};
  TreeBuilder builder{terminated, file};
  try {
    YAML::Parser parser{stream};
    // yaml-cpp yields empty documents without end at some stray characters, such as a comma.
    for (int documents = 0; parser.HandleNextDocument(builder); ++documents)
      if (documents == 8) throw InputError{builder.last_place(), "this is not valid YAML"};
  } catch (const YAML::Exception& error) {
    const std::size_t offset = std::min<std::size_t>(std::max(error.mark.pos, 0), text.size());
    throw InputError{locate(text, offset, file), "this is not valid YAML: " + error.msg,
                     syntax_hint(text, offset, error.msg)};
  }
  return builder.take();
}

}  // namespace notspot
