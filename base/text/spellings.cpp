#include "base/text/spellings.h"

#include <re2/re2.h>
#include <utf8cpp/utf8.h>

#include <algorithm>
#include <chrono>
#include <iterator>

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

int month_named(const std::string& name) {
  constexpr std::string_view months = "jan feb mar apr may jun jul aug sep oct nov dec ";
  const std::size_t at = months.find(name + ' ');
  return at == std::string_view::npos ? 0 : static_cast<int>(at / 4) + 1;
}

// Removes a date from the front of `text`. Returns false for one that no calendar has.
bool take_date(re2::StringPiece& text, DateOrder order, std::optional<Duration>& date) {
  static const RE2 year_first{R"((\d{4})[-/.](\d\d?)[-/.](\d\d?))"};
  static const RE2 year_last{R"((\d\d?)([-/.])(\d\d?)[-/.](\d{4}|\d\d))"};
  static const RE2 day_and_name{R"((\d\d?)\.?[- ]([a-z]{3})[a-z]*\.?[- ](\d{4}|\d\d))"};
  static const RE2 name_and_day{R"(([a-z]{3})[a-z]*\.? (\d\d?),? (\d{4}))"};
  int year = 0, month = 0, day = 0;
  std::string word;
  if (RE2::Consume(&text, year_last, &day, &word, &month, &year)) {
    if (order == DateOrder::month_first && word != ".") std::swap(day, month);
  } else if (RE2::Consume(&text, day_and_name, &day, &word, &year) ||
             RE2::Consume(&text, name_and_day, &word, &day, &year)) {
    month = month_named(word);
  } else if (!RE2::Consume(&text, year_first, &year, &month, &day)) {
    return true;
  }
  const auto named = std::chrono::year{year < 100 ? year + 2000 : year} / month / day;
  if (named.ok()) date = std::chrono::sys_days{named}.time_since_epoch();
  return named.ok();
}

}  // namespace

std::string lower_case(std::string_view text) {
  std::string lower{text};
  for (char& c : lower)
    if (c >= 'A' && c <= 'Z') c = static_cast<char>(c - 'A' + 'a');
  return lower;
}

std::string plain_ascii_forms(std::string_view text) {
  if (std::all_of(text.begin(), text.end(), [](char c) { return (c & 0x80) == 0; }))
    return std::string{text};
  const std::string valid = valid_utf8(text);
  std::string plain;
  for (auto at = valid.begin(); at != valid.end();) {
    std::uint32_t code = utf8::unchecked::next(at);
    if (code >= 0xff01 && code <= 0xff5e) code -= 0xfee0;
    if (code == 0xa0 || code == 0x2009 || code == 0x202f || code == 0x3000) code = ' ';
    if (code == 0x2212) code = '-';
    utf8::unchecked::append(code, std::back_inserter(plain));
  }
  return plain;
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
