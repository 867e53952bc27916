#include "model/field/link_trace.h"

#include <fmt/core.h>

#include <charconv>

#include "base/text/numbered_lines.h"
#include "base/text/spellings.h"

namespace notspot {
namespace {

using std::chrono::milliseconds;

constexpr const char* mahimahi_hint =
    "each line of a Mahimahi trace is one whole number: a millisecond, counted from the "
    "recording's start, at which 1500 bytes may pass";

Duration read_chance(const NumberedLines& lines) {
  const std::string_view line = lines.line();
  std::uint64_t number = 0;
  const auto [stop, error] = std::from_chars(line.begin(), line.end(), number);
  if (stop != line.end())
    lines.refuse(line, quoted_excerpt(line) + " is not a millisecond", mahimahi_hint);
  if (error != std::errc{} ||
      number > static_cast<std::uint64_t>(longest_recording / milliseconds{1}))
    lines.refuse(line, quoted_excerpt(line) + " is over the limit of ten years", mahimahi_hint);
  return milliseconds{number};
}

LinkTrace parse_mahimahi(std::string_view text, const std::string& file) {
  LinkTrace trace;
  Location last{file, 1, 1};
  for (NumberedLines lines{text, file}; lines.next();) {
    const Duration chance = read_chance(lines);
    if (chance < trace.length) {
      lines.refuse(lines.line(),
                   fmt::format("time goes backwards, from {} to {}", trace.length / milliseconds{1},
                               chance / milliseconds{1}),
                   "the milliseconds must be in order; a file that was cut short ends like this");
    }
    if (chance == Duration::zero()) last = lines.where(lines.line());
    trace.chances.push_back(trace.length = chance);
  }
  if (trace.chances.empty()) throw InputError{last, "the trace is empty", mahimahi_hint};
  if (trace.length == Duration::zero())
    throw InputError{last, "the trace lasts no time", "its last line is its length, so not 0"};
  return trace;
}

bool looks_like_table(std::string_view text, const std::string& file) {
  constexpr std::string_view separators = ",;\t|";
  NumberedLines lines{text, file};
  if (!lines.next() || parse_number(lines.line())) return false;
  if (lower_case(file).ends_with(".csv")) return true;
  // A title may stand above it.
  do {
    if (lines.line().find_first_of(separators) != std::string_view::npos) return true;
  } while (lines.next() && !parse_number(lines.line()));
  return false;
}

}  // namespace

LinkTrace parse_link_trace(std::string_view text, const std::string& file,
                           const TableOptions& options) {
  if (looks_like_table(text, file)) return parse_interval_csv(text, file, options);
  LinkTrace trace = parse_mahimahi(text, file);
  if (!options.empty())
    trace.warnings.push_back(
        {{file}, "this is a Mahimahi trace, so the settings for tables do not apply"});
  return trace;
}

LinkTrace parse_link_trace(std::string_view text, const std::string& file) {
  return parse_link_trace(text, file, {});
}

std::vector<Interval> gaps_over(const std::vector<Duration>& chances, Duration least) {
  std::vector<Interval> gaps;
  for (std::size_t i = 1; i < chances.size(); ++i)
    if (chances[i] - chances[i - 1] > least) gaps.push_back({chances[i - 1], chances[i]});
  return gaps;
}

}  // namespace notspot
