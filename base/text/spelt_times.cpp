#include "base/text/spelt_times.h"

#include <re2/re2.h>

#include <array>
#include <chrono>
#include <ctime>
#include <map>
#include <vector>

#include "base/text/text.h"

namespace notspot {
namespace {

double value_of_digits(const std::string& digits) { return parse_number(digits).value_or(0); }

std::optional<Duration> midnight_of(const std::tm& read) {
  const int year = read.tm_year + 1900;
  const auto named =
      std::chrono::year{year < 100 ? year + 2000 : year} / (read.tm_mon + 1) / read.tm_mday;
  if (!named.ok()) return std::nullopt;
  return std::chrono::sys_days{named}.time_since_epoch();
}

// Removes a date from the front of `text`. Returns false for one that no calendar has.
bool take_date(re2::StringPiece& text, DateOrder order, SpeltTime& time) {
  struct Shape {
    RE2 parts;
    const char* format;  // Null where the order is open.
  };
  static const std::array<Shape, 5> shapes{{
      {R"((\d{4})[-/.](\d\d?)[-/.](\d\d?))", "%Y %m %d"},
      {R"((\d\d?)\.(\d\d?)[-/.](\d{4}|\d\d))", "%d %m %Y"},
      {R"((\d\d?)[-/](\d\d?)[-/.](\d{4}|\d\d))", nullptr},
      {R"((\d\d?)\.?[- ]([a-z]{3})[a-z]*\.?[- ](\d{4}|\d\d))", "%d %b %Y"},
      {R"(([a-z]{3})[a-z]*\.? +(\d\d?),? (\d{4}))", "%b %d %Y"},
  }};
  const char* by_order = order == DateOrder::day_first ? "%d %m %Y" : "%m %d %Y";
  std::vector<std::string> words(3);
  for (const auto& [parts, format] : shapes) {
    if (!RE2::Consume(&text, parts, words.data(), &words[1], &words[2])) continue;
    std::tm read{};
    const std::string plain = joined(words, " ");
    const char* rest = strptime(plain.c_str(), format ? format : by_order, &read);
    if (rest && !*rest) time.date = midnight_of(read);
    time.order_is_open = !format;
    return time.date.has_value();
  }
  return true;
}

// Returns false where `name` is no zone's.
bool apply_zone_name(const std::string& name, SpeltTime& time) {
  static const std::map<std::string, double> hours_east{
      {"ut", 0},     {"wet", 0},     {"west", 1},  {"bst", 1},   {"cet", 1},   {"cest", 2},
      {"mez", 1},    {"mesz", 2},    {"eet", 2},   {"eest", 3},  {"msk", 3},   {"sast", 2},
      {"wib", 7},    {"hkt", 8},     {"sgt", 8},   {"awst", 8},  {"jst", 9},   {"kst", 9},
      {"acst", 9.5}, {"acdt", 10.5}, {"aest", 10}, {"aedt", 11}, {"nzst", 12}, {"nzdt", 13},
      {"est", -5},   {"edt", -4},    {"mst", -7},  {"mdt", -6},  {"pst", -8},  {"pdt", -7},
      {"akst", -9},  {"akdt", -8},   {"hst", -10}, {"utc", 0},   {"gmt", 0}};
  static const RE2 other{"[a-z]{2,4}t|[a-z]+/[-a-z_/]+"};
  if (const auto known = hours_east.find(name); known != hours_east.end()) {
    time.offset = from_seconds(known->second * 3600);
    return true;
  }
  // CST is in Chicago or in China, but CDT is an hour ahead of it.
  const bool summer = name.size() == 3 && name.ends_with("dt");
  time.zone = summer ? name.substr(0, 1) + "st" : name;
  time.offset = std::chrono::hours{summer ? 1 : 0};
  return RE2::FullMatch(name, other);
}

std::optional<SpeltTime> time_in_usual_order(const std::string& plain, DateOrder order) {
  static const RE2 clock{
      R"([t_, ]*(\d{1,5}):([0-5]\d)(?::([0-5]\d|60))?(?:[.,](\d+))? *([ap]m)? *(z|utc|gmt)? *)"
      R"((?:([-+])(\d\d?):?(\d\d)?)? *[\[(]?([a-z][-a-z_/ ]*)?[\])]?)"};
  re2::StringPiece rest{plain};
  SpeltTime time;
  if (!take_date(rest, order, time)) return std::nullopt;
  if (rest.empty()) return time.date ? std::optional{time} : std::nullopt;

  int hour = 0, minute = 0;
  std::string second, fraction, half, utc, sign, zone_hours, zone_minutes, zone;
  if (!RE2::FullMatch(rest, clock, &hour, &minute, &second, &fraction, &half, &utc, &sign,
                      &zone_hours, &zone_minutes, &zone))
    return std::nullopt;
  if ((time.date && hour > 24) || (!half.empty() && hour > 12)) return std::nullopt;
  if (!half.empty()) hour = hour % 12 + (half == "pm" ? 12 : 0);
  if (!utc.empty() || !sign.empty()) {
    time.offset = from_seconds((value_of_digits(zone_hours) * 60 + value_of_digits(zone_minutes)) *
                               (sign == "-" ? -60 : 60));
  } else if (!zone.empty() && !apply_zone_name(zone, time)) {
    return std::nullopt;
  }
  const double decimals = value_of_digits("0." + fraction);
  time.clock = from_seconds(hour * 3600.0 + minute * 60 + value_of_digits(second) + decimals);
  if (time.date || time.offset || !half.empty())
    time.colons = SpeltTime::Colons::time_of_day;
  else if (second.empty())
    time.colons = SpeltTime::Colons::two_parts;
  if (!second.empty() || fraction.empty()) return time;
  if (time.colons == SpeltTime::Colons::time_of_day) return std::nullopt;
  time.colons = SpeltTime::Colons::minutes_seconds;
  time.clock = from_seconds(hour * 60.0 + minute + decimals);
  return time;
}

}  // namespace

std::optional<SpeltTime> spelt_time(std::string_view text, DateOrder order) {
  struct Rewriting {
    RE2 from;
    const char* to;
  };
  static const std::array<Rewriting, 6> to_usual_order{{
      {R"(^(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*\.?,? +)", ""},
      // As `date` prints it.
      {R"(^([a-z]{3} +\d\d?|\d\d? [a-z]{3}) +(\d\d?:.*) (\d{4})$)", R"(\1 \3 \2)"},
      {R"(^((?:19|20)\d\d)(\d\d)(\d\d)($|\D|\d{4}$|\d{6}$))", R"(\1-\2-\3 \4)"},
      {R"(^(\d+[-/.]\d+[-/.]\d+)[t_ ]+(\d\d)[-.]?(\d\d)[-.]?(\d\d)($|\D))", R"(\1 \2:\3:\4\5)"},
      {R"(^(\d+-\d+-\d+)[t_ ]+(\d\d)(\d\d)$)", R"(\1 \2:\3)"},
      {" $", ""},
  }};
  std::string plain = lower_case(trimmed(plain_ascii_forms(text)));
  if (std::optional<SpeltTime> time = time_in_usual_order(plain, order)) return time;
  bool rewritten = false;
  for (const auto& [from, to] : to_usual_order) rewritten |= RE2::Replace(&plain, from, to);
  return rewritten ? time_in_usual_order(plain, order) : std::nullopt;
}

std::optional<Duration> spelt_moment(std::string_view text, DateOrder order) {
  const std::optional<SpeltTime> time = spelt_time(text, order);
  return time && time->zone.empty() ? std::optional{time->moment()} : std::nullopt;
}

std::optional<SpeltTime> time_by_pattern(const std::string& text, const std::string& pattern) {
  constexpr int unset = -1, any_year = 101;
  std::tm read{.tm_hour = unset, .tm_year = any_year};
  const std::size_t decimals_at = pattern.find("%f");
  const char* rest = strptime(text.c_str(), pattern.substr(0, decimals_at).c_str(), &read);
  std::string decimals = "0.";
  if (rest && decimals_at != std::string::npos) {
    while (*rest >= '0' && *rest <= '9') decimals += *rest++;
    rest = strptime(rest, pattern.substr(decimals_at + 2).c_str(), &read);
  }
  if (!rest || *rest) return std::nullopt;
  SpeltTime time{.colons = read.tm_hour == unset ? SpeltTime::Colons::minutes_seconds
                                                 : SpeltTime::Colons::time_of_day};
  if (read.tm_mday > 0) {
    time.date = midnight_of(read);
    if (!time.date) return std::nullopt;
  }
  time.clock = from_seconds((read.tm_hour == unset ? 0 : read.tm_hour) * 3600.0 + read.tm_min * 60 +
                            read.tm_sec + value_of_digits(decimals));
  if (read.tm_gmtoff != 0) time.offset = std::chrono::seconds{read.tm_gmtoff};
  return time;
}

std::optional<Duration> spelt_length(std::string_view text) {
  static const RE2 part{R"((\d+(?:\.\d*)?|\.\d+) *([a-zµ]+)\.?(?:,| |and)*)"};
  static const RE2 iso{R"(^p(?:(\d+d)t?|t))"};
  static const RE2 clock{R"((\d\d?):([0-5]\d)(?::([0-5]\d(?:\.\d+)?))?)"};
  constexpr double ten_years = 3653 * 86400.0;
  std::string plain = lower_case(trimmed(plain_ascii_forms(text)));
  if (plain.starts_with('p')) RE2::Replace(&plain, iso, R"(\1)");
  re2::StringPiece rest{plain};
  double seconds = 0, last_unit = ten_years;
  for (std::string amount, unit; RE2::Consume(&rest, part, &amount, &unit);) {
    const std::optional<double> scale = unit == "m" ? 60 : seconds_per(unit);
    if (!scale || *scale >= last_unit || !parse_number(amount)) return std::nullopt;
    last_unit = *scale;
    seconds += *parse_number(amount) * *scale;
  }
  if (std::string h, m, s; last_unit == 86400 && RE2::Consume(&rest, clock, &h, &m, &s))
    seconds += value_of_digits(h) * 3600 + value_of_digits(m) * 60 + value_of_digits(s);
  if (!rest.empty() || last_unit == ten_years || seconds > ten_years) return std::nullopt;
  return from_seconds(seconds);
}

std::optional<double> seconds_per(std::string_view unit) {
  static const std::map<std::string_view, double> units{{"ns", 1e-9},
                                                        {"nanos", 1e-9},
                                                        {"nanoseconds", 1e-9},
                                                        {"us", 1e-6},
                                                        {"µs", 1e-6},
                                                        {"μs", 1e-6},
                                                        {"usec", 1e-6},
                                                        {"micros", 1e-6},
                                                        {"microseconds", 1e-6},
                                                        {"ms", 1e-3},
                                                        {"msec", 1e-3},
                                                        {"millis", 1e-3},
                                                        {"milliseconds", 1e-3},
                                                        {"s", 1},
                                                        {"sec", 1},
                                                        {"secs", 1},
                                                        {"second", 1},
                                                        {"seconds", 1},
                                                        {"min", 60},
                                                        {"mins", 60},
                                                        {"minute", 60},
                                                        {"minutes", 60},
                                                        {"h", 3600},
                                                        {"hr", 3600},
                                                        {"hrs", 3600},
                                                        {"hour", 3600},
                                                        {"hours", 3600},
                                                        {"d", 86400},
                                                        {"day", 86400},
                                                        {"days", 86400}};
  const auto found = units.find(unit.substr(0, unit.size() - (unit.ends_with('.') ? 1 : 0)));
  return found == units.end() ? std::nullopt : std::optional{found->second};
}

}  // namespace notspot
