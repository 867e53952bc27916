#include "model/tables/headings.h"

#include <re2/re2.h>

#include <deque>

namespace notspot {
namespace {

// The patterns are for a heading's key: its letters and digits, in lower case.
const std::string unit_words =
    "ns|us|ms|msec|millis|micros|s|secs?|seconds|m|mins?|minutes|h|hrs?|hours|days|milliseconds|"
    "microseconds|nanoseconds";

struct KnownHeading {
  KnownHeading(const std::string& words, ColumnRole role, HeadingMeaning::Trait trait)
      : pattern{role <= ColumnRole::duration
                    ? "(?:" + words + ")(?:utc|gmt|local|iso|unix|epoch)?(?:(?:in)?(" + unit_words +
                          "))?"
                    : words},
        meaning{.role = role, .trait = trait} {}

  RE2 pattern;
  HeadingMeaning meaning;
};

// Best first.
std::deque<KnownHeading> list_headings(TableKind kind) {
  using enum ColumnRole;
  using Trait = HeadingMeaning::Trait;
  std::deque<KnownHeading> known;
  const auto add = [&](ColumnRole role, const std::string& words, Trait trait = Trait::none) {
    known.emplace_back(words, role, trait);
  };
  const bool is_log = kind == TableKind::log;
  const std::string of = "(?:outage|downtime|down|offline|gap|incident|failure|event|interval)?";
  const std::string at = "(?:time|timestamp|ts|datetime|at)";
  const std::string starts = of + "(?:start|started|begin|began|from|since)" + at + "?";
  const std::string ends =
      of + "(?:end|ended|stop|stopped|to|until|finish|finished|completed?)" + at + "?";

  add(date, "date|datum|day|fecha|" + of + "(?:start)?date");
  add(end_date, of + "(?:end|stop)date");
  add(zone, "timezone|tz|utcoffset");
  if (!is_log) add(time, starts);
  if (!is_log) add(time, "(?:down|offline|lost|wentdown|failed)(?:at|since|from)");
  add(time, "time", Trait::instant);
  add(time, "timestamp|ts", Trait::instant);
  add(time, "t", Trait::instant);
  add(time, "date(?:and)?time|timetimestamp|millis|micros", Trait::instant);
  if (is_log) add(time, "seconds", Trait::instant);
  if (is_log) add(time, starts);
  add(time,
      "epoch|(?:unix|epoch|utc|local|event|log|elapsed|gps)time(?:stamp)?|elapsed|timeofday|clock|"
      "(?:created|recorded|logged|checked)at|uhrzeit|zeit|zeitstempel|heure|hora",
      Trait::instant);
  add(end, "end|endtime|stop|to|until");
  add(end, ends, Trait::guess);
  add(end, "(?:up|online|restored|recovered|resolved|reconnected|back)at", Trait::guess);
  add(duration, "duration|length|seconds");
  add(duration, of + "(?:duration|length|seconds)|dauer", Trait::guess);
  add(duration, "downtime|(?:outage|downtime|down|offline)?(?:secs|mins|minutes|hours)",
      Trait::guess);

  if (is_log) {
    for (const char* words :
         {"trip", "tripid", "case", "caseid", "run", "runid", "journey", "session",
          "caseconceptname", "(?:journey|session)id|trip(?:no|number)"})
      add(trip, words);
    for (const char* words :
         {"step", "stepname", "activity", "state", "conceptname", "activityname", "task"})
      add(step, words);
    for (const char* word : {"online", "isonline", "connected", "link"}) add(state, word);
  } else {
    for (const char* word : {"state", "status", "link", "event", "connected", "online"})
      add(state, word);
  }
  add(state,
      "(?:link|connection|connectivity|network|internet|wifi|ping)(?:state|status)|status|"
      "connection|connectivity|(?:is|link)?(?:up|online|connected|reachable|available)|success");
  add(state, "(?:is)?(?:offline|disconnected)|(?:is|link)down", Trait::offline);

  add(device, "device");
  add(device, "(?:device|vehicle|host|node|sensor|modem|router|truck|monitor)(?:id|name)?|imei");
  add(device,
      "(?:site|gateway|client|station|sim|ue|interface|target|server)(?:id|name)?|"
      "(?:ip|mac)(?:address)?|address|url|iccid|imsi",
      Trait::guess);
  return known;
}

// With the unit that ends the key, if any.
std::optional<HeadingMeaning> look_up_heading(const std::string& key, TableKind kind,
                                              std::string& unit) {
  static const std::deque<KnownHeading> in_traces = list_headings(TableKind::trace);
  static const std::deque<KnownHeading> in_logs = list_headings(TableKind::log);
  if (key.empty() || key.find_first_of("0123456789") != std::string::npos) return std::nullopt;
  std::size_t rank = 0;
  for (const auto& [pattern, meaning] : kind == TableKind::log ? in_logs : in_traces) {
    if (meaning.role <= ColumnRole::duration ? RE2::FullMatch(key, pattern, &unit)
                                             : RE2::FullMatch(key, pattern))
      return HeadingMeaning{meaning.role, rank, meaning.trait};
    ++rank;
  }
  return std::nullopt;
}

}  // namespace

std::optional<HeadingMeaning> meaning_of_heading(std::string_view heading, TableKind kind) {
  std::string unit;
  return look_up_heading(read_csv_heading(heading).key, kind, unit);
}

std::string unit_in_heading(std::string_view heading) {
  static const RE2 last_word{"(?:.*[^a-z])?(" + unit_words + ")"};
  static const RE2 no_unit{"utc|gmt|local|iso.*|(?:unix|epoch)(?: time)?"};
  static const RE2 of_unix_time{"^(?:unix|epoch)[ ,]+|^in | since .*"};
  CsvHeading read = read_csv_heading(heading);
  if (RE2::FullMatch(read.unit, no_unit)) read.unit.clear();
  RE2::GlobalReplace(&read.unit, of_unix_time, "");
  if (read.unit.empty()) look_up_heading(read.key, TableKind::trace, read.unit);
  if (read.unit.empty()) RE2::FullMatch(lower_case(heading), last_word, &read.unit);
  // 'length (m)' may be metres.
  const bool of_time =
      read.key.find("duration") != std::string::npos || read.key.find("time") != std::string::npos;
  return read.unit == "m" && of_time ? "min" : read.unit;
}

}  // namespace notspot
