#include <fmt/core.h>

#include <cctype>

#include "base/text/pasted_text.h"
#include "base/text/text.h"
#include "importers/ttcn/grammar.h"

namespace notspot::ttcn {
namespace {

namespace peg = tao::pegtl;
using Input = peg::memory_input<peg::tracking_mode::lazy>;

bool continues_word(char c) { return std::isalnum(static_cast<unsigned char>(c)) || c == '_'; }

std::string_view word_at(std::string_view text) {
  std::size_t length = text.starts_with('@') ? 1 : 0;
  while (length < text.size() && continues_word(text[length])) ++length;
  return text.substr(0, length);
}

constexpr std::size_t most_syntax_nodes = 10'000'000;

// Collects the nodes in the order in which they begin.
class Builder {
 public:
  explicit Builder(const Source& source) : source_{source} {}

  void open(Kind kind, const char* at) {
    // Each level of brackets or blocks takes up to three nodes.
    if (open_.size() > 3 * depth_limit)
      throw InputError{source_.at(offset(at)),
                       fmt::format("this is nested over the limit of {} levels", depth_limit)};
    if (nodes_.size() == most_syntax_nodes)
      throw InputError{source_.at(offset(at)),
                       fmt::format("the file is over the limit of {} parts", most_syntax_nodes),
                       "split the module"};
    drop_backtracked(at);
    open_.push_back(nodes_.size());
    nodes_.push_back({kind, offset(at)});
  }

  void close(const char* at) {
    drop_backtracked(at);
    Node& node = nodes_[open_.back()];
    node.end = offset(at);
    node.size = nodes_.size() - open_.back();
    open_.pop_back();
  }

  void abandon() {
    nodes_.resize(open_.back());
    open_.pop_back();
  }

  // A token begins here. The furthest such place is where a file that fails goes wrong.
  void reach(const char* at) {
    if (offset(at) <= furthest_) return;
    furthest_ = offset(at);
    bracket_.reset();
    for (auto index = open_.rbegin(); index != open_.rend() && !bracket_; ++index) {
      const Node& node = nodes_[*index];
      const bool is_bracket = node.kind == Kind::block || node.kind >= Kind::parentheses;
      if (!is_bracket) continue;
      // Its closing sign is read before its node ends.
      const char last = source_.text()[nodes_.back().begin];
      const bool closed = index == open_.rbegin() && (last == ')' || last == ']' || last == '}');
      if (!closed) bracket_ = node.begin;
    }
  }

  std::vector<Node> take() { return std::move(nodes_); }

  InputError syntax_error() const {
    const std::string_view rest = std::string_view{source_.text()}.substr(furthest_);
    std::string what = fmt::format(
        "unexpected '{}'",
        printable(valid_utf8(word_at(rest).empty() ? first_character(rest) : word_at(rest))));
    if (rest.empty()) what = "the file ends too soon";
    if (rest.starts_with("/*")) what = "this comment never ends";
    if (rest.starts_with('"') || rest.starts_with('\''))
      what = "this string is out of place, or never ends";
    std::string hint;
    if (bracket_)
      hint = fmt::format("this is inside the '{}' of line {}", source_.text()[*bracket_],
                         source_.at(*bracket_).line);
    // The line after the last is not one that an editor shows.
    const std::size_t at = rest.empty() ? source_.text().find_last_not_of(" \t\n") : furthest_;
    return {source_.at(at == std::string::npos ? 0 : at), "syntax error: " + what,
            hint_for_pasted_text(source_.text(), at, hint)};
  }

 private:
  std::uint32_t offset(const char* at) const { return at - source_.text().data(); }

  static std::string_view first_character(std::string_view text) {
    std::size_t length = 1;
    while (length < text.size() && (text[length] & 0xc0) == 0x80) ++length;
    return text.substr(0, length);
  }

  void drop_backtracked(const char* at) {
    const std::size_t kept = open_.empty() ? 0 : open_.back() + 1;
    while (nodes_.size() > kept && nodes_.back().begin >= offset(at)) nodes_.pop_back();
  }

  const Source& source_;
  std::vector<Node> nodes_;
  std::vector<std::size_t> open_;
  std::uint32_t furthest_ = 0;
  std::optional<std::uint32_t> bracket_;  // The innermost that is open there.
};

template <class Rule>
struct Build : peg::normal<Rule> {
  static constexpr bool marked = requires { Rule::kind; };

  static void start(const Input& in, Builder& builder) {
    if constexpr (marked) builder.open(Rule::kind, in.current());
  }
  static void success(const Input& in, Builder& builder) {
    if constexpr (marked) builder.close(in.current());
  }
  static void failure(const Input& /*in*/, Builder& builder) {
    if constexpr (marked) builder.abandon();
  }
};

// As an action, it stays out of look-aheads.
template <class Rule>
struct Track : peg::nothing<Rule> {};

template <>
struct Track<grammar::Gap> {
  template <class Matched>
  static void apply(const Matched& gap, Builder& builder) {
    builder.reach(gap.end());
  }
};

}  // namespace

std::size_t grammar::match_word(std::string_view text, std::string_view words) {
  const std::string_view word = word_at(text);
  if (word.empty()) return 0;
  for (std::size_t at = 0; (at = words.find(word, at)) != std::string_view::npos; ++at) {
    const std::size_t end = at + word.size();
    if ((at == 0 || words[at - 1] == ' ') && (end == words.size() || words[end] == ' '))
      return word.size();
  }
  return 0;
}

std::vector<Node> parse(const Source& source) {
  Input in{source.text(), ""};
  Builder builder{source};
  if (!peg::parse<grammar::File, Track, Build>(in, builder)) throw builder.syntax_error();
  return builder.take();
}

bool begins_a_module(const Source& source) {
  Input in{source.text(), ""};
  return peg::parse<grammar::Beginning>(in);
}

}  // namespace notspot::ttcn
