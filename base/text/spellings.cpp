#include "base/text/spellings.h"

#include <re2/re2.h>
#include <unicode/normalizer2.h>
#include <unicode/uniset.h>

#include <algorithm>
#include <array>
#include <chrono>
#include <ctime>
#include <locale>
#include <stdexcept>

#include "base/text/text.h"

namespace notspot {
namespace {

// "1,234,567" without its separators, if they stand where they should.
std::optional<std::string> without_thousands(std::string_view whole, char separator) {
  std::string digits;
  for (std::size_t i = 0; i < whole.size(); ++i) {
    const bool is_place = (whole.size() - i) % 4 == 0;
    if (is_place != (whole[i] == separator)) return std::nullopt;
    if (!is_place) digits += whole[i];
  }
  if (whole.front() == separator || whole.front() == '0') return std::nullopt;
  return digits;
}

// Removes a date from the front of `text`. Returns false for one that no calendar has.
bool take_date(re2::StringPiece& text, DateOrder order, std::optional<Duration>& date) {
  struct Shape {
    RE2 parts;
    const char* format;  // Null where the order is open.
  };
  static const std::array<Shape, 5> shapes{{
      {R"((\d\d?)\.(\d\d?)[-/.](\d{4}|\d\d))", "%d %m %Y"},
      {R"((\d\d?)[-/](\d\d?)[-/.](\d{4}|\d\d))", nullptr},
      {R"((\d\d?)\.?[- ]([a-z]{3})[a-z]*\.?[- ](\d{4}|\d\d))", "%d %b %Y"},
      {R"(([a-z]{3})[a-z]*\.? (\d\d?),? (\d{4}))", "%b %d %Y"},
      {R"((\d{4})[-/.](\d\d?)[-/.](\d\d?))", "%Y %m %d"},
  }};
  const char* by_order = order == DateOrder::day_first ? "%d %m %Y" : "%m %d %Y";
  std::vector<std::string> words(3);
  for (const auto& [parts, format] : shapes) {
    if (!RE2::Consume(&text, parts, words.data(), &words[1], &words[2])) continue;
    std::tm read{};
    const std::string plain = joined(words, " ");
    const char* rest = strptime(plain.c_str(), format ? format : by_order, &read);
    const int year = read.tm_year + 1900;
    const auto named =
        std::chrono::year{year < 100 ? year + 2000 : year} / (read.tm_mon + 1) / read.tm_mday;
    if (rest && !*rest && named.ok()) date = std::chrono::sys_days{named}.time_since_epoch();
    return date.has_value();
  }
  return true;
}

}  // namespace

std::string lower_case(std::string_view text) {
  std::string lower{text};
  std::use_facet<std::ctype<char>>(std::locale::classic())
      .tolower(lower.data(), lower.data() + lower.size());
  return lower;
}

std::string plain_ascii_forms(std::string_view text) {
  if (std::ranges::all_of(text, [](char c) { return (c & 0x80) == 0; })) return std::string{text};
  // NFKC on all characters would read 10² as 102.
  UErrorCode status = U_ZERO_ERROR;
  static const icu::UnicodeSet forms{u"[\\uff01-\\uff5e\\u00a0\\u2009\\u202f\\u3000]", status};
  const icu::Normalizer2* nfkc = icu::Normalizer2::getNFKCInstance(status);
  if (U_FAILURE(status)) throw std::runtime_error{u_errorName(status)};
  icu::UnicodeString folded;
  std::string plain;
  return icu::FilteredNormalizer2{*nfkc, forms}
      .normalize(icu::UnicodeString::fromUTF8(valid_utf8(text)), folded, status)
      .findAndReplace(u"\u2212", u"-")
      .toUTF8String(plain);
}

std::optional<double> spelt_number(std::string_view text, char decimal_mark) {
  std::string number{trimmed(plain_ascii_forms(text))};
  const std::size_t first = number.starts_with('-') || number.starts_with('+') ? 1 : 0;
  const std::size_t mark = std::min(number.find(decimal_mark), number.size());
  if (mark < number.size()) number[mark] = '.';
  const std::string whole = number.substr(first, mark - first);
  if (const std::size_t group = whole.find_first_of(".,' "); group != std::string::npos) {
    const std::optional<std::string> digits = without_thousands(whole, whole[group]);
    if (!digits) return std::nullopt;
    number.replace(first, whole.size(), *digits);
  }
  return parse_number(number);
}

std::optional<Duration> spelt_moment(std::string_view text, DateOrder order) {
  static const RE2 clock{R"([t_, ]*(\d{1,5}):([0-5]\d)(?::([0-5]\d|60)(?:[.,](\d+))?)? *([ap]m)?)"
                         R"( *(?:z|utc|gmt)? *(?:([-+])(\d\d?):?(\d\d)?)?)"};
  const std::string plain = lower_case(trimmed(plain_ascii_forms(text)));
  re2::StringPiece rest{plain};
  std::optional<Duration> date;
  if (!take_date(rest, order, date)) return std::nullopt;
  if (rest.empty()) return date;

  int hour = 0, minute = 0;
  std::string second, fraction, half, sign, zone_hours, zone_minutes;
  if (!RE2::FullMatch(rest, clock, &hour, &minute, &second, &fraction, &half, &sign, &zone_hours,
                      &zone_minutes))
    return std::nullopt;
  if ((date && hour > 24) || (!half.empty() && hour > 12)) return std::nullopt;
  if (!half.empty()) hour = hour % 12 + (half == "pm" ? 12 : 0);
  const auto value = [](const std::string& digits) { return parse_number(digits).value_or(0); };
  const double zone = (value(zone_hours) * 60 + value(zone_minutes)) * (sign == "-" ? -60 : 60);
  return date.value_or(Duration{}) +
         from_seconds(hour * 3600.0 + minute * 60 + value(second) + value("0." + fraction) - zone);
}

}  // namespace notspot
