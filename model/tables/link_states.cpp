#include "model/tables/link_states.h"

#include <fmt/core.h>
#include <re2/re2.h>

#include <set>

#include "base/text/numbered_lines.h"

namespace notspot {
namespace {

bool says_nothing(const std::string& cell) {
  // Android reports the largest integer where it has no reading.
  static const std::set<std::string> blanks{"",    "-",    "--",   "?",       "na",        "n/a",
                                            "nan", "null", "none", "unknown", "2147483647"};
  return blanks.contains(lower_case(cell));
}

std::optional<double> number_with_either_mark(std::string_view text) {
  return spelt_number(text, text.find(',') == std::string_view::npos ? '.' : ',');
}

}  // namespace

std::optional<bool> spelt_state(std::string_view cell, bool tells_offline) {
  static const std::set<std::string> yes{"1",    "true", "yes", "y",   "t",
                                         "wahr", "vrai", "ja",  "oui", "waar"};
  static const std::set<std::string> no{"0",      "false", "no",   "n",   "f",
                                        "falsch", "faux",  "nein", "non", "onwaar"};
  static const std::string of = "(?:link|connection|internet|network|wifi|ping|request)?";
  static const RE2 up{
      of +
      "(?:up|on|online|(?:re)?connect(?:ed)?|restored|recovered|ok|success|successful|"
      "reachable|alive|available|attached|registered|inservice)"};
  static const RE2 down{
      of +
      "(?:down|off|offline|disconnect(?:ed)?|lost|fail|failed|failure|timeout|timedout|"
      "unreachable|notresponding|err|error|unavailable|detached|outage|outofservice|notconnected|"
      "no(?:service|signal|connection|internet|network))"};
  std::string word = lower_case(plain_ascii_forms(cell));
  if (yes.contains(word) || no.contains(word)) return yes.contains(word) != tells_offline;
  if (const auto number = number_with_either_mark(word); number == 0 || number == 1)
    return (number == 1) != tells_offline;
  std::erase_if(word, [](char c) { return c == ' ' || c == '-' || c == '_' || c == '.'; });
  if (RE2::FullMatch(word, up)) return true;
  return RE2::FullMatch(word, down) ? std::optional{false} : std::nullopt;
}

std::optional<bool> RowStates::is_up(CsvReader& csv) {
  constexpr std::size_t column = column_of(ColumnRole::state);
  if (options_.offline_when.empty()) {
    const std::string& cell = csv.text(column);
    const std::optional<bool> up = spelt_state(cell, columns_.tells_offline);
    if (up || says_nothing(cell)) return up;
    const std::string name = columns_.name_of(ColumnRole::state);
    csv.reject(
        column, fmt::format("{} is not a state", quoted_excerpt(cell)),
        fmt::format("write up or down, or say which rows are offline, as in {}; if {} is not "
                    "about the link, add {}",
                    options_.spelt("offline-when", name + " != WORD"), quoted_excerpt(name),
                    options_.column(ColumnRole::state, no_column)));
  }
  // A word that one test names, such as 'timeout', need not be a number for the others.
  std::optional<bool> up = true;
  for (const bool of_words : {true, false}) {
    for (std::size_t test = 0; test < units_.size(); ++test) {
      if (parse_number(options_.offline_when[test].value).has_value() == of_words) continue;
      const std::optional<bool> offline = holds(csv, test);
      if (offline == true) return false;
      if (!offline) up.reset();
    }
  }
  return up;
}

std::optional<bool> RowStates::holds(CsvReader& csv, std::size_t test) {
  using enum OfflineTest::Relation;
  static const RE2 with_unit{R"((.*\d) *([\pL%/]*))"};
  const auto& [name, relation, value] = options_.offline_when[test];
  const std::size_t column = column_roles.size() + test;
  const std::string& cell = csv.text(column);
  const std::optional<double> limit = parse_number(value);
  const bool by_identity = relation == equal || relation == unequal;
  std::string digits, unit;
  const bool is_number = limit && RE2::FullMatch(cell, with_unit, &digits, &unit) &&
                         (spelt_number(digits, '.') || spelt_number(digits, ','));
  if (by_identity && !is_number)
    return (lower_case(cell) == lower_case(value)) == (relation == equal);
  if (!by_identity && says_nothing(cell)) return std::nullopt;
  if (!is_number) {
    csv.reject(column,
               fmt::format("{} in the column {} is not a number", quoted_excerpt(cell),
                           quoted_excerpt(name.value)),
               "if it means offline, also add " +
                   options_.spelt("offline-when", name.value + " = " + cell));
  }
  if (!units_[test]) units_[test] = unit;
  if (*units_[test] != unit) {
    csv.reject(column,
               fmt::format("{} has another unit than the rows above it", quoted_excerpt(cell)),
               "a threshold is a bare number, so its column needs one unit throughout");
  }
  const double number = csv.number(column, digits);
  if (number == *limit) return relation == at_most || relation == equal || relation == at_least;
  return relation == unequal || (number < *limit ? relation < equal : relation > unequal);
}

}  // namespace notspot
