// A TTCN-3 file, parsed as far as testcases need: behaviour statement by statement, and all other
// definitions only by their brackets.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "importers/source.h"

namespace notspot::ttcn {

inline constexpr std::size_t depth_limit = 200;

enum class Kind : std::uint8_t {
  module,
  behaviour,  // Its keyword, name and parameters, other words and brackets, and its block.
  block,
  branch,       // Its guard in brackets, then an operation and a block, either of them optional.
  compound,     // A statement that begins with a keyword, and holds blocks or branches.
  declaration,  // Its keyword, the words of its type, and a chain for each name.
  simple,       // A chain, with branches after `call`; or return, label or goto.
  chain,        // Operands and operators: an expression, an assignment or an operation.
  word,
  literal,
  symbol,
  parentheses,
  brackets,
  braces,
};

struct Node {
  Kind kind{};
  std::uint32_t begin = 0;
  std::uint32_t end = 0;
  std::uint32_t size = 1;  // Of its subtree, which follows it.
};

// Valid while its source and its nodes are.
class Syntax {
 public:
  Syntax(const Source& source, const Node& node) : source_{&source}, node_{&node} {}

  Kind kind() const { return node_->kind; }
  Location where() const { return source_->at(node_->begin); }
  std::vector<Syntax> children() const;
  // Of a word, literal or symbol. Empty for any other.
  std::string_view token() const;
  // Without comments, and with at most one space between tokens.
  std::string text() const { return text_through(*this); }
  std::string text_through(const Syntax& last) const;

 private:
  const Source* source_;
  const Node* node_;
};

// A node for each module, each followed by its subtree. Throws InputError for a syntax error.
std::vector<Node> parse(const Source& source);

// Whether the text begins as a module does.
bool begins_a_module(const Source& source);

}  // namespace notspot::ttcn
