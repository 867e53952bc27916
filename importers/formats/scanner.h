// Reading the formats that are written as text.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "base/text/patterns.h"
#include "importers/source.h"

namespace notspot {

// The code blocks of a Markdown file, or else the whole text.
std::vector<std::string_view> code_blocks(const Source& source);

// Trimmed, and without the empty ones.
std::vector<std::string_view> lines_of(std::string_view text);

template <class... Groups>
bool whole_match(std::string_view text, const RE2& pattern, Groups*... groups) {
  return RE2::FullMatch(piece_of(text), pattern, groups...);
}

// Goes through a part of a source's text.
class Scanner {
 public:
  Scanner(const Source& source, std::string_view part) : source_{&source}, rest_{part} {}

  std::string_view rest() const { return rest_; }
  bool done() const { return rest_.empty(); }
  Location where() const { return source_->at(rest_.data() - source_->text().data()); }

  std::string_view advance(std::size_t count);
  void skip(std::string_view characters = " \t") { advance(rest_.find_first_not_of(characters)); }
  // Each moves on only if the text begins so.
  bool take(std::string_view literal);
  template <class... Groups>
  bool match(const RE2& pattern, Groups*... groups) {
    re2::StringPiece piece = piece_of(rest_);
    if (!RE2::Consume(&piece, pattern, groups...)) return false;
    advance(rest_.size() - piece.size());
    return true;
  }
  // Moves past `closer`, and returns what stood before it. `what` is for the error if it is
  // missing.
  std::string_view until(std::string_view closer, std::string_view what);
  // The same for the bracket that closes one that has been taken, past any pairs within.
  std::string_view until_balanced(char opener, char closer);

  [[noreturn]] void fail(const std::string& message, const std::string& hint = {}) const;
  // "expected X, but found Y"
  [[noreturn]] void expected(std::string_view wanted, const std::string& hint = {}) const;

 private:
  const Source* source_;
  std::string_view rest_;
};

}  // namespace notspot
