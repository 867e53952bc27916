#include "importers/ttcn/syntax.h"

namespace notspot::ttcn {

std::vector<Syntax> Syntax::children() const {
  std::vector<Syntax> found;
  for (const Node* child = node_ + 1; child < node_ + node_->size; child += child->size)
    found.emplace_back(*source_, *child);
  return found;
}

std::string_view Syntax::token() const {
  if (kind() != Kind::word && kind() != Kind::literal && kind() != Kind::symbol) return {};
  return std::string_view{source_->text()}.substr(node_->begin, node_->end - node_->begin);
}

std::string Syntax::text_through(const Syntax& last) const {
  std::string text;
  std::uint32_t written_to = node_->begin;
  for (const Node* node = node_; node < last.node_ + last.node_->size; ++node) {
    const std::string_view piece = Syntax{*source_, *node}.token();
    if (piece.empty()) continue;
    if (node->begin > written_to) text += ' ';
    text += piece;
    written_to = node->end;
  }
  return text;
}

}  // namespace notspot::ttcn
