#include "model/guards/tokens.h"

#include <algorithm>
#include <cctype>

namespace notspot::guards {
namespace {

bool is_word_character(unsigned char c) {
  return std::isalnum(c) || c >= 0x80 || c == '_' || c == '$' || c == '.';
}

Token first_token(std::string_view rest) {
  using enum Token::Kind;
  if (is_word_character(rest[0])) {
    const bool is_number = std::isdigit(static_cast<unsigned char>(rest[0])) || rest[0] == '.';
    return {is_number ? number : name,
            rest.substr(0, std::ranges::find_if_not(rest, is_word_character) - rest.begin())};
  }
  if (rest[0] == '"' || rest[0] == '\'')
    for (std::size_t at = 1; at < rest.size(); at += rest[at] == '\\' ? 2 : 1)
      if (rest[at] == rest[0]) return {text, rest.substr(0, at + 1)};
  for (const std::string_view longer :
       {"===", "!==", "==", "!=", "<=", ">=", "&&", "||", "++", "--", "+=", "-=", "*=", "/=", "%="})
    if (rest.starts_with(longer)) return {sign, rest.substr(0, longer.size())};
  return {sign, rest.substr(0, 1)};
}

}  // namespace

std::vector<Token> tokens_of(std::string_view source) {
  std::vector<Token> tokens;
  for (std::size_t at = 0; (at = source.find_first_not_of(" \t\r\n", at)) != source.npos;
       at += tokens.back().spelling.size())
    tokens.push_back(first_token(source.substr(at)));
  return tokens;
}

bool is_variable_name(std::string_view name) {
  if (name.empty() || name == "true" || name == "false" || name.find('.') != name.npos)
    return false;
  const Token token = first_token(name);
  return token.kind == Token::Kind::name && token.spelling == name;
}

}  // namespace notspot::guards
