#include "controller/rules/lexer.h"

#include <array>

#include "base/text/text.h"
#include "controller/rules/values.h"

namespace notspot {
namespace {

struct Spelling {
  std::string_view written;
  std::string_view meaning;
};

// Longer spellings come before those that they begin with.
constexpr std::array<Spelling, 26> signs{{
    {"//", "//"}, {"*", "*"},  {"=>", "=>"}, {"<=", "<="}, {">=", ">="}, {"!=", "!="}, {"<", "<"},
    {">", ">"},   {"=", "="},  {"(", "("},   {")", ")"},   {"{", "{"},   {"}", "}"},   {"[", "["},
    {"]", "]"},   {":", ":"},  {"/", "/"},   {"∨", "or"},  {"∧", "and"}, {"¬", "not"}, {"⇒", "=>"},
    {"≤", "<="},  {"≥", ">="}, {"≠", "!="},  {"⟨", "{"},   {"⟩", "}"},
}};

// Habits from other languages and from word processors, each with its hint.
constexpr std::string_view straight_quotes = "text goes in straight double quotes: \"fail\"";
constexpr std::array<Spelling, 12> foreign_signs{{
    {"==", "write '='"},
    {"->", "write '=>'"},
    {"<>", "write '!='"},
    {"&", "write 'and'"},
    {"|", "write 'or'"},
    {"!", "write 'not'"},
    {"'", straight_quotes},
    {"“", straight_quotes},
    {"”", straight_quotes},
    {"„", straight_quotes},
    {"‘", straight_quotes},
    {"’", straight_quotes},
}};

// The last two would otherwise pass for part of a label, which then matches nothing.
constexpr std::array<Spelling, 6> spaces{{{" "}, {"\t"}, {"\n"}, {"\r"}, {"\u00a0"}, {"\u3000"}}};

template <std::size_t size>
const Spelling* spelling_at(std::string_view rest, const std::array<Spelling, size>& table) {
  for (const Spelling& spelling : table)
    if (rest.starts_with(spelling.written)) return &spelling;
  return nullptr;
}

bool begins_label(std::string_view rest) {
  const auto c = static_cast<unsigned char>(rest[0]);
  if (c < 0x80) return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || c == '_';
  return !spelling_at(rest, signs) && !spelling_at(rest, foreign_signs) &&
         !spelling_at(rest, spaces);
}

bool begins_number(char c) { return (c >= '0' && c <= '9') || c == '-' || c == '+' || c == '.'; }

// A label or a number, with whatever is stuck to it.
std::string_view word_at(std::string_view rest) {
  std::size_t length = 1;
  while (length < rest.size() && rest[length] != '+' &&
         (begins_label(rest.substr(length)) || begins_number(rest[length])))
    ++length;
  return rest.substr(0, length);
}

Token string_at(std::string_view rest, std::size_t offset, const Locator& locate) {
  std::string text;
  for (std::size_t i = 1; i < rest.size(); ++i) {
    if (rest.substr(i).starts_with("\"\""))
      ++i;
    else if (rest[i] == '"')
      return {Token::Kind::string, text, rest.substr(0, i + 1), offset};
    text += rest[i];
  }
  throw InputError{locate(offset), "this text has no closing quote",
                   "inside text, write a quote twice: \"say \"\"hi\"\"\""};
}

Token token_at(std::string_view rest, std::size_t offset, const Locator& locate) {
  const Spelling* foreign = spelling_at(rest, foreign_signs);
  if (foreign && !rest.starts_with("!="))
    throw InputError{locate(offset), "unexpected '" + std::string{foreign->written} + "'",
                     std::string{foreign->meaning}};
  if (const Spelling* sign = spelling_at(rest, signs))
    return {Token::Kind::sign, std::string{sign->meaning}, sign->written, offset};
  if (rest[0] == '"') return string_at(rest, offset, locate);

  const std::string_view word = word_at(rest);
  if (rest[0] == '$') {
    if (!is_sub_rule_name(word.substr(1)))
      throw InputError{locate(offset), "expected the name of a sub-rule after '$'"};
    return {Token::Kind::sub_rule, std::string{word.substr(1)}, word, offset};
  }
  if (begins_label(rest)) return {Token::Kind::word, std::string{word}, word, offset};
  if (!begins_number(rest[0]))
    throw InputError{locate(offset), "unexpected '" + printable(rest.substr(0, 1)) + "'"};
  if (number_key(word).empty())
    throw InputError{locate(offset), "'" + printable(word) + "' is not a decimal number",
                     "times are plain seconds, such as 600; text goes in double quotes"};
  return {Token::Kind::number, std::string{word}, word, offset};
}

}  // namespace

bool is_sub_rule_name(std::string_view name) {
  return !name.empty() && begins_label(name) && word_at(name) == name;
}

std::vector<Token> split_into_tokens(std::string_view text, const Locator& locate) {
  if (const auto offset = find_invalid_utf8(text))
    throw InputError{locate(*offset), "the rule is not UTF-8 text"};
  std::vector<Token> tokens;
  std::size_t end_of_last = 0;
  for (std::size_t offset = 0; offset < text.size();) {
    if (const Spelling* space = spelling_at(text.substr(offset), spaces)) {
      offset += space->written.size();
      continue;
    }
    tokens.push_back(token_at(text.substr(offset), offset, locate));
    end_of_last = offset += tokens.back().written.size();
  }
  tokens.push_back({.offset = end_of_last});
  return tokens;
}

}  // namespace notspot
