#include "base/text/spellings.h"

#include <unicode/normalizer2.h>
#include <unicode/uniset.h>

#include <algorithm>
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

}  // namespace notspot
