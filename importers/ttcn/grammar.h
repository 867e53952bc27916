// TTCN-3 for PEGTL. Only parser.cpp includes this.
#pragma once

#include <algorithm>
#include <array>
#include <string_view>
#include <tao/pegtl.hpp>

#include "importers/ttcn/syntax.h"

namespace notspot::ttcn::grammar {

// NOLINTNEXTLINE(google-build-using-namespace): this namespace holds nothing but PEGTL rules.
using namespace tao::pegtl;

// A rule that leaves a node.
template <Kind NodeKind, class... Rules>
struct Marked : seq<Rules...> {
  static constexpr Kind kind = NodeKind;
};

// Space-separated words as a template argument. One rule for a set of keywords compiles far faster
// than a rule for each.
template <std::size_t Size>
struct Words {
  // NOLINTNEXTLINE(google-explicit-constructor, modernize-avoid-c-arrays)
  constexpr Words(const char (&words)[Size]) { std::copy_n(words, Size, letters.begin()); }
  std::array<char, Size> letters{};
};

// The length of the identifier that `text` begins with, if it is among `words`. Otherwise 0.
std::size_t match_word(std::string_view text, std::string_view words);

template <Words Listed>
struct Among {
  using rule_t = Among;
  using subs_t = empty_list;

  template <class Input>
  static bool match(Input& in) {
    const std::size_t length = match_word({in.current(), in.size()}, Listed.letters.data());
    in.bump_in_this_line(length);
    return length > 0;
  }
};

// Tokens. A line of the preprocessor counts as a comment.

struct Comment : sor<seq<sor<two<'/'>, one<'#'>>, until<eolf>>,
                     seq<string<'/', '*'>, until<string<'*', '/'>>>> {};
struct Gap : star<sor<space, Comment>> {};

template <Kind TokenKind, class... Rules>
struct Token : seq<Marked<TokenKind, Rules...>, Gap> {};
template <Words Listed>
using Keyword = Token<Kind::word, Among<Listed>>;
template <char... Any>
using Sign = Token<Kind::symbol, one<Any...>>;

using Starter = Among<
    "module import type const template signature modulepar external function altstep testcase "
    "group control friend public private">;
using Reserved = Among<
    "module import type const template signature modulepar external function altstep group control "
    "var timer if else for while do alt interleave select case return label goto">;

struct AnyWord : Token<Kind::word, opt<one<'@', '%'>>, identifier> {};
struct Name : seq<not_at<Reserved>, AnyWord> {};
struct Modifier : seq<at<one<'@'>>, AnyWord> {};
struct Number : seq<plus<digit>, opt<one<'.'>, plus<digit>>,
                    opt<one<'e', 'E'>, opt<one<'-', '+'>>, plus<digit>>> {};
struct Quoted : seq<one<'"'>, until<one<'"'>, opt<one<'\\'>>, any>> {};
struct Literal
    : Token<Kind::literal, sor<Number, plus<Quoted>, seq<one<'\''>, until<one<'\''>>, alpha>>> {};
struct OperatorSign : seq<not_at<string<'/', '*'>>,
                          one<':', '=', '!', '<', '>', '&', '+', '-', '*', '/', '@', '.', '?'>> {};

// Within brackets, any tokens will do.

// The other signs can stand alone, as in `{-, *, ?}`.
struct LooseSign : sor<seq<Sign<'=', '+', '&'>, not_at<one<')', ']', '}', ',', ';'>>>,
                       seq<Sign<','>, not_at<one<','>>>,
                       seq<not_at<one<'=', '+', '&'>>, Token<Kind::symbol, OperatorSign>>> {};

struct Parentheses;
struct Brackets;
struct Braces;
struct ForHeader;
struct Loose : sor<seq<Keyword<"for">, ForHeader>, AnyWord, Literal, Parentheses, Brackets, Braces,
                   LooseSign> {};
struct LooseList : star<sor<Loose, Sign<';'>>> {};
struct Parentheses : Marked<Kind::parentheses, Sign<'('>, star<Loose>, Sign<')'>> {};
struct Brackets : Marked<Kind::brackets, Sign<'['>, star<Loose>, Sign<']'>> {};
struct Braces : Marked<Kind::braces, Sign<'{'>, LooseList, Sign<'}'>> {};
struct ForHeader : Marked<Kind::parentheses, Sign<'('>, LooseList, Sign<')'>> {};

// Semicolons are optional, so a chain ends where an operand follows an operand.

struct Index : seq<not_at<one<'['>, Gap, sor<one<']'>, Among<"else">>>, Brackets> {};
struct Selector : sor<seq<Sign<'.'>, opt<Keyword<"universal">>, AnyWord>, Index> {};
struct Prefix : sor<Keyword<"not not4b pattern universal value sender param modifies">, Sign<'+'>,
                    seq<Keyword<"decmatch">, opt<Parentheses, at<sor<identifier, one<'{'>>>>>,
                    seq<Keyword<"any all">, opt<Keyword<"from">>>,
                    seq<Keyword<"timestamp verdict">, at<identifier>>,
                    seq<at<Among<"@nocase @index @decoded">>, Modifier>> {};
struct Atom : sor<seq<Keyword<"objid">, Braces>, Name, Keyword<"timer">, Literal, Parentheses,
                  Braces, Sign<'?', '*'>> {};
struct Suffix : sor<Selector, Parentheses, Keyword<"ifpresent length alive">,
                    seq<Keyword<"external">, Parentheses>> {};
struct Operand : seq<star<Prefix>, sor<seq<Sign<'-'>, opt<Atom>>, Atom>, star<Suffix>> {};
struct Operator
    : sor<Token<Kind::symbol,
                sor<seq<one<':', '=', '!', '<', '>'>, one<'='>>,
                    seq<one<'-', '=', '>', '@'>, one<'>'>>, seq<one<'<'>, one<'<', '@'>>, two<'.'>,
                    seq<not_at<string<'/', '*'>>, one<':', '<', '>', '&', '+', '-', '*', '/'>>>>,
          Keyword<"mod rem and or xor and4b or4b xor4b to from value sender param timestamp "
                  "verdict modifies @index">> {};
struct Chain : Marked<Kind::chain, Operand, star<Operator, Operand>> {};

// Behaviour.

struct Attributes : seq<Keyword<"with">, Braces> {};
struct Block;
struct Declaration;
struct Branch : Marked<Kind::branch, Brackets, opt<not_at<one<'{'>>, Chain>, opt<Sign<';'>>,
                       opt<Block>, opt<Sign<';'>>> {};
struct Branches
    : Marked<Kind::block, Sign<'{'>, star<sor<Declaration, Sign<';'>>>, plus<Branch>, Sign<'}'>> {};

struct TypeName
    : seq<star<sor<Modifier, Keyword<"template omit universal record set length of">, Parentheses>>,
          AnyWord, star<Selector>> {};
struct Declaration
    : Marked<Kind::declaration, sor<seq<Keyword<"var const template">, TypeName>, Keyword<"timer">>,
             list<Chain, Sign<','>>, opt<Attributes>> {};
struct Condition : seq<Parentheses, Block> {};
struct Case : seq<Keyword<"case">, sor<Parentheses, Keyword<"else">>, Block, opt<Sign<';'>>> {};
struct Compound
    : Marked<Kind::compound,
             sor<seq<Keyword<"if">, Condition, star<Keyword<"else">, Keyword<"if">, Condition>,
                     opt<Keyword<"else">, Block>>,
                 seq<Keyword<"for">, ForHeader, Block>, seq<Keyword<"while @catch">, Condition>,
                 seq<Keyword<"do">, Block, Keyword<"while">, Parentheses>,
                 seq<Keyword<"alt interleave">, star<Modifier>, Branches>,
                 seq<Keyword<"select">, opt<Name>, Parentheses, Sign<'{'>, star<Case>, Sign<'}'>>,
                 seq<Keyword<"@try finally">, Block>, seq<Keyword<"catch">, Condition>>> {};

struct Simple
    : Marked<Kind::simple,
             sor<seq<Keyword<"return raise">, opt<Chain>>, seq<Keyword<"label goto">, Name>,
                 seq<opt<Keyword<"@nodefault">>, Chain, opt<sor<Branches, Attributes>>>>> {};
struct Block : Marked<Kind::block, Sign<'{'>,
                      star<sor<Sign<';'>, Compound, Declaration, Block, Branch,
                               seq<not_at<Starter, Gap, identifier>, Simple>>>,
                      Sign<'}'>> {};

// Definitions.

struct Header : star<not_at<sor<one<'{'>, Among<"function altstep testcase">>>, Loose> {};
struct Behaviour
    : Marked<Kind::behaviour, Keyword<"function altstep testcase">, opt<Keyword<"interleave">>,
             star<Modifier>, sor<Name, Keyword<"control">>, Parentheses, Header, Block> {};
struct Handler : sor<seq<Keyword<"catch">, Parentheses, Braces>, seq<Keyword<"finally">, Braces>> {
};
// Or else a testcase whose keyword is misspelt would pass for the end of the definition before it.
struct BehaviourHeading : seq<identifier, Gap, identifier, Gap, Parentheses, Among<"runs">> {};
struct Skipped : star<sor<seq<Keyword<"return">, Keyword<"template">>,
                          seq<not_at<sor<Starter, BehaviourHeading>>, Loose>>> {};
struct Definitions;
struct Definition
    : sor<Sign<';'>, Attributes, seq<Behaviour, star<Handler>>,
          seq<Keyword<"group">, Name, Definitions>, seq<Keyword<"control">, Block>,
          seq<Keyword<"public private friend">, opt<Keyword<"module">, Skipped>>,
          seq<Keyword<"type external import const template signature modulepar">, Loose, Skipped>> {
};
struct Definitions : Marked<Kind::braces, Sign<'{'>, star<Definition>, Sign<'}'>> {};
struct Module : Marked<Kind::module, Keyword<"module">, Name, opt<Sign<'.'>, Name, Braces>, Header,
                       Definitions> {};
struct File : seq<Gap, plus<Module, opt<Attributes>, opt<Sign<';'>>>, eof> {};

struct Beginning : seq<Gap, Among<"module">, Gap, identifier, Gap, not_one<',', '-', ';', '='>> {};

}  // namespace notspot::ttcn::grammar
