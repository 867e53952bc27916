#include "model/yaml.h"

#include <fmt/core.h>
#include <yaml-cpp/eventhandler.h>
#include <yaml-cpp/exceptions.h>
#include <yaml-cpp/parser.h>

#include <map>
#include <optional>
#include <sstream>
#include <unordered_map>

#include "model/files.h"
#include "model/text.h"

namespace notspot {
namespace {

using Kind = YamlNode::Kind;

constexpr std::size_t deepest_nesting = 64;
constexpr std::size_t most_tree_bytes = std::size_t{640} << 20;
constexpr std::size_t most_alias_bytes = std::size_t{128} << 20;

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
    if (open_.size() + original.depth > deepest_nesting) refuse_depth(mark);
    count_copy(original.size, place(mark));
    const std::size_t size_before = std::exchange(size_, size_ + original.size);
    add(original.node, YAML::NullAnchor, size_before, original.depth);
  }

  void OnScalar(const YAML::Mark& mark, const std::string& tag, YAML::anchor_t anchor,
                const std::string& value) override {
    add({.kind = Kind::scalar, .text = value, .quoted = tag == "!", .where = place(mark)}, anchor,
        size_);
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

  [[noreturn]] void refuse_depth(const YAML::Mark& mark) {
    throw InputError{place(mark), fmt::format("nested more than {} deep", deepest_nesting)};
  }

  void count_copy(std::size_t size, const Location& where) {
    copied_ += size;
    if (copied_ > most_alias_bytes) {
      throw InputError{where, fmt::format("aliases expand to over {} MiB", most_alias_bytes >> 20),
                       "avoid aliases of nodes that hold aliases"};
    }
  }

  void open(Kind kind, const YAML::Mark& mark, YAML::anchor_t anchor) {
    if (open_.size() == deepest_nesting) refuse_depth(mark);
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
    if (size_ > most_tree_bytes) throw InputError{node.where, "the file has too many values"};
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
  const std::size_t begin = offset == 0 ? 0 : text.rfind('\n', offset - 1) + 1;
  const std::string_view line = text.substr(begin, text.find('\n', begin) - begin);
  if (line.substr(0, line.find_first_not_of(" \t")).find('\t') != std::string_view::npos)
    return "indent with spaces, not tabs";
  if (message.find("flow") != std::string::npos)
    return "look for an unclosed [ or { above, or put the text in quotes";
  return "check the indentation, and put quotes around text that holds ': ', ' #', { or [";
}

}  // namespace

const YamlNode* YamlNode::find(std::string_view key) const {
  for (const YamlEntry& entry : entries)
    if (entry.key == key) return &entry.value;
  return nullptr;
}

YamlNode parse_yaml(const std::string& text, const std::string& file) {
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
