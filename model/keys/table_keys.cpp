#include "model/keys/table_keys.h"

#include <fmt/core.h>
#include <re2/re2.h>

#include <algorithm>

#include "base/text/text.h"

namespace notspot {
namespace {

constexpr std::size_t most_offline_tests = 100;  // Each is tried on every row.

const std::vector<std::string> table_units{"ns", "us", "ms", "s", "min", "h", "d"};

// `count` is how many of the roles may stand here.
ColumnRole read_column_role(const YamlEntry& entry, std::size_t count) {
  const std::string word = entry.key == "start"    ? "time"
                           : entry.key == "online" ? "state"
                                                   : entry.key;
  const std::vector<std::string> roles{column_roles.begin(),
                                       column_roles.begin() + static_cast<std::ptrdiff_t>(count)};
  const auto found = std::ranges::find(roles, word);
  if (found == roles.end())
    throw InputError{entry.where, fmt::format("unknown role '{}'", entry.key),
                     suggestion(word, roles)};
  return static_cast<ColumnRole>(found - roles.begin());
}

template <class T>
void settle_once(std::optional<T>& setting, T value, const YamlEntry& entry) {
  if (setting && *setting != value)
    reject(entry, fmt::format("'{}' contradicts an earlier time format", entry.value.text));
  setting = value;
}

}  // namespace

const ValueShape shapes::table_columns = named<text>;
const ValueShape shapes::table_unit = either<one_of<table_units>, named<one_of<table_units>>>;

void read_table_columns(TableOptions& options, const YamlEntry& entry) {
  for (const YamlEntry& column : read_named(entry))
    options.columns[read_column_role(column, column_roles.size())] = {read_name(column),
                                                                      column.value.where};
}

void read_table_unit(TableOptions& options, const YamlEntry& entry) {
  constexpr std::size_t roles_with_units = static_cast<std::size_t>(ColumnRole::duration) + 1;
  if (entry.value.kind != YamlNode::Kind::map)
    options.unit = table_units[read_one_of(entry, table_units)];
  for (const YamlEntry& column : entry.value.entries)
    options.units[read_column_role(column, roles_with_units)] =
        table_units[read_one_of(column, table_units)];
}

void read_time_format(TableOptions& options, const YamlEntry& entry) {
  static const RE2 hours{"h?h:mm"}, minutes{"m?m:ss"};
  TimeFormat& format = options.time_format;
  for (const YamlEntry& item : read_list(entry)) {
    const std::string word = read_name(item);
    if (word == "day-first" || word == "month-first") {
      settle_once(format.order, word == "day-first" ? DateOrder::day_first : DateOrder::month_first,
                  item);
    } else if (RE2::FullMatch(word, hours) || RE2::FullMatch(word, minutes)) {
      settle_once(format.minutes_first, word.starts_with('m'), item);
    } else if (word == "clock" || word == "elapsed") {
      settle_once(format.of_day, word == "clock", item);
    } else if (word.find('%') != std::string::npos && format.pattern.empty()) {
      format.pattern = word;
    } else {
      reject(item, fmt::format("unknown time format '{}'", word),
             "write day-first, month-first, h:mm, m:ss, clock, elapsed, or one pattern such as "
             "'%d/%m/%Y %H:%M'");
    }
  }
}

void read_offline_when(TableOptions& options, const YamlEntry& entry) {
  using enum OfflineTest::Relation;
  static const RE2 form{R"( *([^<>=!]*[^<>=! ]) *(<=|>=|!=|==|<|>|=) *(.*?) *)"};
  static const std::map<std::string, OfflineTest::Relation> relations{
      {"<", less},     {"<=", at_most},  {"=", equal},  {"==", equal},
      {"!=", unequal}, {">=", at_least}, {">", greater}};
  for (const YamlEntry& item : read_list(entry)) {
    if (options.offline_when.size() == most_offline_tests)
      reject(item,
             fmt::format("'{}' is over the limit of {} tests", entry.key, most_offline_tests));
    OfflineTest test{.column = {{}, item.value.where}};
    std::string sign;
    if (!RE2::FullMatch(plain_ascii_forms(read_name(item)), form, &test.column.value, &sign,
                        &test.value)) {
      reject(item, fmt::format("'{}' compares nothing", item.value.text),
             "write a column, one of < <= = != >= >, and a value, as in 'RSRP < -110'");
    }
    test.relation = relations.at(sign);
    if (test.relation != equal && test.relation != unequal && !parse_number(test.value)) {
      reject(item, fmt::format("'{}' is not a number", test.value),
             "a threshold is a bare number, in the unit of its column");
    }
    options.offline_when.push_back(std::move(test));
  }
}

}  // namespace notspot
