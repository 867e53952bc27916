#include "importers/scripts.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <map>
#include <set>
#include <utility>

#include "base/lists.h"
#include "base/text/text.h"
#include "model/guards/interpreter.h"
#include "model/guards/parser.h"
#include "model/guards/tokens.h"

namespace notspot {
namespace {

using guards::Token;

// Where there are branches or comments, a semicolon need not end a statement that always runs.
std::vector<std::string> statements_of(const std::string& script) {
  const std::vector<Token> tokens = guards::tokens_of(script);
  const auto is_tricky = [](const Token& token) {
    constexpr std::array words{"{", "if", "for", "while", "`"};
    return std::ranges::count(words, token.spelling) > 0;
  };
  if (std::ranges::any_of(tokens, is_tricky) || script.find("//") != script.npos ||
      script.find("/*") != script.npos || script.size() > guards::longest_source / 8)
    return {script};
  std::vector<std::string> statements;
  std::size_t first = 0;
  for (const Token& token : tokens) {
    if (token.spelling != ";") continue;
    const std::size_t end = token.spelling.data() - script.data();
    statements.emplace_back(trimmed(script.substr(first, end - first)));
    first = end + 1;
  }
  statements.emplace_back(trimmed(script.substr(first)));
  std::erase(statements, "");
  return statements;
}

bool is_assignment_sign(const Token& token) {
  constexpr std::array signs{"=", "+=", "-=", "*=", "/=", "%=", "++", "--"};
  return std::ranges::count(signs, token.spelling) > 0;
}

class ScriptTranslator {
 public:
  explicit ScriptTranslator(Diagram& diagram) {
    std::map<std::string, std::size_t> copies;
    for (const DiagramNode& node : diagram.nodes) ++copies[node.shared];
    for (DiagramNode& node : diagram.nodes) add_action(node.setup, nullptr, node.sheet);
    for (DiagramNode& node : diagram.nodes) {
      // The copies of a shared state become one step, which cannot tell whose action is due.
      const bool is_merged = !node.shared.empty() && copies[node.shared] > 1;
      add_action(node.action, &node.set, node.sheet, !is_merged);
    }
    for (DiagramEdge& edge : diagram.edges) {
      if (!edge.scripted) continue;
      const std::size_t sheet = diagram.nodes[edge.from].sheet;
      if (!edge.guard.empty()) add({edge.guard, &edge.guard, &edge.when, true}, sheet);
      add_action(edge.action, &edge.set, sheet);
    }
  }

  std::vector<guards::Variable> run() {
    for (const Piece& piece : pieces_)
      if (!piece.translatable) distrust(piece);
    std::vector<guards::Variable> variables;
    for (std::size_t before = SIZE_MAX; std::exchange(before, unknown_.size()) != unknown_.size();)
      variables = try_pieces();
    for (const Piece& piece : pieces_) piece.source->clear();
    for (const Piece& piece : pieces_) {
      std::string* text = piece.translatable ? piece.target : piece.source;
      if (text)
        *text += (text->empty() ? "" : "; ") + (piece.translatable ? piece.renamed : piece.text);
    }
    return variables;
  }

 private:
  // A guard, or a statement.
  struct Piece {
    std::string text;
    std::string* source = nullptr;
    std::string* target = nullptr;  // None for a statement that runs before the start.
    bool is_guard = false;
    bool translatable = true;
    std::string renamed;
  };

  void add_action(std::string& script, std::string* target, std::size_t sheet,
                  bool translatable = true) {
    for (const std::string& statement : statements_of(script))
      add({statement, &script, target, false, translatable}, sheet);
  }

  // Each model has variables of its own, and shares those that begin with "global.".
  const std::string& name_for(std::string_view word, std::size_t sheet) {
    constexpr std::string_view global = "global.";
    const bool is_global = word.starts_with(global);
    const std::string bare{word.substr(is_global ? global.size() : 0)};
    const auto [known, is_new] = names_.try_emplace({is_global ? SIZE_MAX : sheet, bare}, bare);
    for (int n = 2; is_new && !taken_.insert(known->second).second; ++n)
      known->second = fmt::format("{}_{}", bare, is_global ? n : n + sheet - 1);
    return known->second;
  }

  void add(Piece piece, std::size_t sheet) {
    const std::vector<Token> tokens = guards::tokens_of(piece.text);
    std::size_t copied_to = 0;
    for (const auto& [kind, word] : tokens) {
      if (kind != Token::Kind::name || word == "true" || word == "false") continue;
      const std::size_t at = word.data() - piece.text.data();
      piece.renamed.append(piece.text, copied_to, at - copied_to);
      copied_to = at + word.size();
      if (word != "var" && word != "let" && word != "const") piece.renamed += name_for(word, sheet);
    }
    piece.renamed = std::string{trimmed(piece.renamed + piece.text.substr(copied_to))};
    if (!piece.is_guard) note_assignments(guards::tokens_of(piece.renamed));
    pieces_.push_back(std::move(piece));
  }

  // Until it is first assigned, a variable is 0, false or the empty text.
  void note_assignments(const std::vector<Token>& tokens) {
    const auto at = [&](std::size_t i) { return i < tokens.size() ? tokens[i] : Token{}; };
    for (std::size_t i = 0; i < tokens.size(); ++i) {
      const std::string name{tokens[i].spelling};
      const bool is_counted = at(i - 1).spelling == "++" || at(i - 1).spelling == "--";
      if (!guards::is_variable_name(name) || !(is_assignment_sign(at(i + 1)) || is_counted))
        continue;
      auto variable = std::ranges::find(assigned_, name, &guards::Variable::name);
      if (variable == assigned_.end() && assigned_.size() < guards::most_variables)
        variable = assigned_.insert(variable, {name, 0.0});
      if (variable == assigned_.end() || at(i + 1).spelling != "=") continue;
      const Token first = at(i + 2);
      if (first.kind == Token::Kind::text) variable->initial = std::string{};
      if (first.spelling == "true" || first.spelling == "false" || first.spelling == "!")
        variable->initial = false;
    }
  }

  void distrust(const Piece& piece) {
    const std::vector<Token> tokens = guards::tokens_of(piece.renamed);
    if (std::ranges::none_of(tokens, is_assignment_sign)) return;
    for (const Token& token : tokens)
      if (token.kind == Token::Kind::name) unknown_.emplace(token.spelling);
  }

  // Returns the variables, with the values that they have at the start.
  std::vector<guards::Variable> try_pieces() {
    std::vector<guards::Variable> variables = assigned_;
    std::erase_if(variables,
                  [&](const auto& variable) { return unknown_.contains(variable.name); });
    guards::Values values = mapped(variables, &guards::Variable::initial);
    for (Piece& piece : pieces_) {
      if (!piece.translatable) continue;
      try {
        if (piece.is_guard)
          guards::parse_guard(piece.renamed, variables, {});
        else if (const auto action = guards::parse_action(piece.renamed, variables, {});
                 !piece.target)
          guards::run_action(action, variables, values);
      } catch (const InputError&) {
        piece.translatable = false;
        distrust(piece);
      }
    }
    for (std::size_t i = 0; i < variables.size(); ++i) {
      const double* number = std::get_if<double>(&values[i]);
      if (number && (*number != std::floor(*number) || std::abs(*number) >= 1e15))
        unknown_.insert(variables[i].name);
      variables[i].initial = values[i];
    }
    return variables;
  }

  std::vector<Piece> pieces_;  // What runs before the start comes first.
  std::map<std::pair<std::size_t, std::string>, std::string> names_;
  std::set<std::string> taken_;
  std::vector<guards::Variable> assigned_;
  std::set<std::string> unknown_;
};

}  // namespace

std::vector<guards::Variable> translate_scripts(Diagram& diagram) {
  return ScriptTranslator{diagram}.run();
}

}  // namespace notspot
