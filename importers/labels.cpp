#include "importers/labels.h"

#include <utf8cpp/utf8.h>

#include <algorithm>
#include <charconv>
#include <iterator>
#include <map>

#include "base/text/patterns.h"
#include "base/text/spellings.h"
#include "base/text/text.h"
#include "model/keys/values.h"

namespace notspot {
namespace {

// What "amp" or "#38" stands for, or 0.
std::uint32_t referenced_character(const std::string& name) {
  static const std::map<std::string, std::uint32_t> named{
      {"amp", '&'},    {"lt", '<'},       {"gt", '>'},       {"quot", '"'},      {"apos", '\''},
      {"nbsp", ' '},   {"ndash", 0x2013}, {"mdash", 0x2014}, {"rarr", 0x2192},   {"larr", 0x2190},
      {"le", 0x2264},  {"ge", 0x2265},    {"ne", 0x2260},    {"deg", 0xb0},      {"laquo", 0xab},
      {"raquo", 0xbb}, {"lsquo", 0x2018}, {"rsquo", 0x2019}, {"hellip", 0x2026}, {"auml", 0xe4},
      {"ouml", 0xf6},  {"uuml", 0xfc},    {"szlig", 0xdf},   {"eacute", 0xe9}};
  if (!name.starts_with('#')) return named.contains(name) ? named.at(name) : 0;
  const bool hex = name[1] == 'x' || name[1] == 'X';
  std::uint32_t code = 0;
  std::from_chars(name.data() + (hex ? 2 : 1), name.data() + name.size(), code, hex ? 16 : 10);
  return code > 0x10ffff || (code >= 0xd800 && code < 0xe000) ? 0 : code;
}

YamlEntry setting_entry(const std::string& key, std::string_view value, const Location& where) {
  std::string text{trimmed(plain_ascii_forms(value))};
  std::replace(text.begin(), text.end(), ',', '.');
  return {key, where, {.kind = YamlNode::Kind::scalar, .text = text, .where = where}};
}

}  // namespace

std::string one_line(std::string_view text) {
  static const RE2 terminal_colour{R"(\x1b\[[\d;]*m)"};
  std::string valid = valid_utf8(text);
  if (valid.find('\x1b') != std::string::npos) RE2::GlobalReplace(&valid, terminal_colour, "");
  std::string line;
  bool gap = false;
  for (auto at = valid.begin(); at != valid.end();) {
    const auto first = at;
    const std::uint32_t code = utf8::unchecked::next(at);
    if (code == 0x200b || code == 0xfeff || code == 0xfffe || code == 0xffff) continue;
    if (code <= ' ' || (code >= 0x7f && code <= 0xa0) || code == 0x2028 || code == 0x2029) {
      gap = !line.empty();
      continue;
    }
    if (gap) line += ' ';
    gap = false;
    line.append(first, at);
  }
  return line;
}

std::string html_to_text(std::string_view html) {
  static const RE2 unseen{R"((?is)<!--.*?-->|<style\b.*?</style>)"};
  static const RE2 breaks{R"((?i)</?(br|div|p|li|tr|td|h[1-6r])(\s+[a-z][^<>]*|\s*)/?>)"};
  // Only tags that HTML has, so that "List<Item>" and "<<include>>" stay.
  static const RE2 tags{
      R"((?i)</?(a|b|big|blockquote|body|center|code|em|font|html|i|img|label|o|ol|pre|s|small|)"
      R"(span|strike|strong|sub|sup|table|tbody|th|thead|tt|u|ul|vr)(\s+[a-z][^<>]*|\s*)/?>)"};
  std::string marked{html};
  RE2::GlobalReplace(&marked, unseen, "");
  RE2::GlobalReplace(&marked, breaks, "\n");
  RE2::GlobalReplace(&marked, tags, "");
  return with_references_decoded(marked);
}

std::string with_references_decoded(std::string_view marked) {
  static const RE2 reference{R"((?s)(.*?)&(#?\w{1,8});)"};
  std::string text, before, name;
  re2::StringPiece rest = piece_of(marked);
  while (RE2::Consume(&rest, reference, &before, &name)) {
    text += before;
    if (const std::uint32_t code = referenced_character(name))
      utf8::unchecked::append(code, std::back_inserter(text));
    else
      text.append("&").append(name).append(";");
  }
  return text.append(rest.data(), rest.size());
}

void read_setting(ElementSettings& settings, std::string_view key, std::string_view value,
                  const Location& where) {
  const std::string name = lower_case(trimmed(key));
  if (trimmed(value).empty()) return;
  if (name == "outage") settings.outage = read_probability(setting_entry(name, value, where));
  // Other tools have properties called duration too, in units of their own.
  if (name == "duration") settings.duration = parse_duration(value);
}

void take_settings(std::string& label, ElementSettings& settings, const Location& where) {
  // The value of a duration has a unit, which tells it from a guard such as [duration=0].
  static const std::string one =
      R"((?:outage\s*[=:][^\]\[=:]*?|duration\s*[=:]\s*\d[\d. a-z]*[a-z]))";
  static const std::string list = R"(\s*()" + one + R"((?:[,;\s]+)" + one + R"()*)\s*)";
  static const RE2 bracketed{R"((?i)\[)" + list + R"(\])"};
  static const RE2 alone{"(?i)" + list};
  static const RE2 item{
      R"((?i)(outage|duration)\s*[=:]\s*(.*?)[,;\s]*(?:$|((?:outage|duration).*)))"};
  if (label.find_first_of("=:") == std::string::npos) return;
  std::string found;
  if (label.find('=') != std::string::npos && RE2::FullMatch(label, alone, &found)) label.clear();
  re2::StringPiece rest{label};
  for (std::string more; RE2::FindAndConsume(&rest, bracketed, &more);) found += " " + more;
  RE2::GlobalReplace(&label, bracketed, " ");
  found = one_line(found);
  for (std::string key, value, after; RE2::FullMatch(found, item, &key, &value, &after);) {
    const YamlEntry entry = setting_entry(lower_case(key), value, where);
    if (entry.key == "outage") settings.outage = read_probability(entry);
    if (entry.key == "duration") settings.duration = read_duration(entry);
    found = after;
  }
}

bool reads_like_guard(std::string_view label) {
  static const RE2 condition{R"(\[.*\S.*\]|[\w)] ?(?:[<>=!]=|≤|≥|≠) ?\S|\w [<>] \S|\w[<>]\d)"};
  return RE2::PartialMatch(piece_of(label), condition);
}

}  // namespace notspot
