#include "importers/formats/markup.h"

#include <re2/re2.h>

#include "base/text/text.h"
#include "importers/labels.h"

namespace notspot {
namespace {

std::string_view without_pair(std::string_view text, char mark) {
  const bool paired =
      text.size() > 1 && text.front() == mark && text.find(mark, 1) == text.size() - 1;
  return paired ? text.substr(1, text.size() - 2) : text;
}

}  // namespace

std::string mermaid_text(std::string_view label) {
  static const RE2 emphasis{R"(\*+|\b_+|_+\b)"};
  static const RE2 unseen{R"(\bfa[bklrs]?:fa-[-\w]+|\\n)"};
  static const RE2 entity{R"(&?#(\d+;)|#(\w+;))"};
  static const RE2 numbered{R"(&(\d+;))"};
  const std::string_view inner = without_pair(trimmed(label), '"');
  std::string text{without_pair(inner, '`')};
  if (text.size() < inner.size()) RE2::GlobalReplace(&text, emphasis, "");
  RE2::GlobalReplace(&text, unseen, " ");
  RE2::GlobalReplace(&text, entity, "&\\1\\2");
  RE2::GlobalReplace(&text, numbered, "&#\\1");
  return one_line(html_to_text(text));
}

std::string plantuml_text(std::string_view label) {
  static const RE2 breaks{R"(\\[nlrt]|(?m)^\s*(?:----+|====+|____+|\.\.\.\.+|[=*#]+ ))"};
  static const RE2 tags{R"((?i)</?(?:color|size|back|font|img|[usw]:|[&$*])[^<>]*>|</?w>)"};
  static const RE2 link{R"(\[\[\S+?(?:\{[^}]*\})?(?: ([^\]]*))?\]\])"};
  static const RE2 emphasis{R"(\*\*(.+?)\*\*|""(.+?)"
                            "|~~(.+?)~~|\b__(.+?)__\b|(^|[^:])//(.+?)//)"};
  std::string text{without_pair(trimmed(label), '"')};
  RE2::GlobalReplace(&text, breaks, " ");
  RE2::GlobalReplace(&text, tags, "");
  RE2::GlobalReplace(&text, link, "\\1");
  RE2::GlobalReplace(&text, emphasis, R"(\1\2\3\4\5\6)");
  return one_line(html_to_text(text));
}

}  // namespace notspot
