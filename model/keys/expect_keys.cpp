#include <algorithm>
#include <map>
#include <utility>

#include "base/lists.h"
#include "model/keys/key_table.h"
#include "model/keys/sections.h"
#include "model/keys/values.h"
#include "model/property.h"

namespace notspot {
namespace {

template <Duration Expectations::*limit>
void read_limit(Expectations& expect, const YamlEntry& entry) {
  expect.*limit = read_duration(entry);
}

const Choices<bool> duplicate_rules{{"allowed", true}, {"forbidden", false}};

void read_duplicates(Expectations& expect, const YamlEntry& entry) {
  expect.duplicates_allowed = read_choice(entry, duplicate_rules);
}

const std::map<Check, std::vector<Key<Expectations>>> limits_of_checks{
    {Check::offline_notice,
     {{"within", "how soon the user must be told", shapes::duration,
       read_limit<&Expectations::offline_notice_within>}}},
    {Check::cache_holds,
     {{"for", "the longest outage that must lose nothing", shapes::duration,
       read_limit<&Expectations::cache_holds_for>},
      {"memory", "the most memory that a device may hold", shapes::size,
       [](Expectations& expect, const YamlEntry& e) {
         expect.cache_holds_memory = read_size(e);
       }}}},
    {Check::peers_told,
     {{"within", "how soon peers must learn of a change", shapes::duration,
       read_limit<&Expectations::peers_told_within>}}},
    {Check::online_notice,
     {{"within", "how soon the user must be told", shapes::duration,
       read_limit<&Expectations::online_notice_within>}}},
    {Check::cache_delivered,
     {{"within", "how soon the cache must be stored", shapes::duration,
       read_limit<&Expectations::cache_delivered_within>}}},
    {Check::consistent_data,
     {{"duplicates", "whether a reading may be stored twice", shapes::one_of<duplicate_rules>,
       read_duplicates}}},
    {Check::ordered_transactions,
     {{"within", "the connected time that a transaction may take", shapes::duration,
       read_limit<&Expectations::ordered_transactions_within>}}},
    {Check::smooth_return,
     {{"after", "how long the return may be rough", shapes::duration,
       read_limit<&Expectations::smooth_return_after>},
      {"latency", "how long a fresh reading may take", shapes::duration,
       read_limit<&Expectations::smooth_return_latency>}}}};

std::vector<Key<Expectations>> limits_of(Check check) {
  const auto found = limits_of_checks.find(check);
  return found == limits_of_checks.end() ? std::vector<Key<Expectations>>{} : found->second;
}

void read_check(Expectations& expect, const YamlEntry& entry) {
  const Check check = check_called(entry.key);
  const std::vector<Key<Expectations>> limits = limits_of(check);
  YamlNode settings = entry.value;
  if (settings.kind == YamlNode::Kind::scalar) {
    if (!limits.empty() && parse_duration(settings.text)) {
      reject(entry, "a limit needs its key",
             "write {" + std::string{limits[0].name} + ": " + settings.text + "}");
    }
    if (!read_switch(entry)) {
      expect.off.insert(check);
      return;
    }
    settings.entries.clear();
  }
  // Beside keys there is text only where an override gives a limit to a check that was on or off.
  settings.text.clear();
  read_keys(settings, {entry.key, limits}, expect);
  if (!expect.off.contains(check)) expect.named.insert(check);
}

template <std::size_t position>
constexpr ValueShape limits_shape{[](Schema& schema) {
  const KeyTable<Expectations> limits{{}, limits_of(all_checks[position].check)};
  describe_keys(schema, keys_in(limits), {});
}};

template <std::size_t... positions>
std::vector<ValueShape> shapes_of_checks(std::index_sequence<positions...> /*all*/) {
  return {shapes::either<limits_shape<positions>, shapes::on_off>...};
}

KeyTable<Expectations> make_expect_keys() {
  const auto shape = shapes_of_checks(std::make_index_sequence<all_checks.size()>{});
  KeyTable<Expectations> table{"expect"};
  for (const CheckInfo& info : all_checks)
    table.keys.push_back({info.name, info.question, shape[table.keys.size()], read_check});
  table.keys.push_back(
      {"checks", "the only checks to run", shapes::list_of<shapes::check>,
       [](Expectations& expect, const YamlEntry& e) { read_only_checks(e, expect); }});
  return table;
}

}  // namespace

const ValueShape shapes::built_in_check{
    [](Schema& schema) { describe_words(schema, check_names()); }};
// Or the name of a property.
const ValueShape shapes::check = either<built_in_check, text>;
const ValueShape shapes::expect{
    [](Schema& schema) { describe_keys(schema, keys_in(make_expect_keys()), {}); }};

void read_expect(const YamlEntry& entry, Expectations& expect) {
  KeyTable<Expectations> table = make_expect_keys();
  for (const auto& property : expect.properties)
    table.keys.push_back({property->name, property->question, shapes::on_off, read_check});
  read_keys(entry.value, table, expect);
}

std::vector<std::string> check_names() {
  return mapped(all_checks, [](const CheckInfo& info) { return std::string{info.name}; });
}

std::vector<std::string> check_names(const Expectations& expect) {
  std::vector<std::string> names = check_names();
  for (const auto& property : expect.properties) names.push_back(property->name);
  return names;
}

void read_only_checks(const YamlEntry& entry, Expectations& expect) {
  const std::vector<std::string> names = check_names(expect);
  std::set<std::string> chosen;
  for (const YamlEntry& item : read_list(entry)) chosen.insert(names[read_one_of(item, names)]);
  if (chosen.empty() && expect.properties.empty())
    reject(entry, "'checks' names no check", "leave it out to run them all");
  // A list of built-in checks must not silence what the user took the trouble to write.
  const bool of_built_in =
      std::ranges::all_of(chosen, [](auto& name) { return check_named(name).has_value(); });
  for (const std::string& name : of_built_in ? check_names() : names) {
    const Check check = check_called(name);
    if (chosen.contains(name) && !expect.off.contains(check)) {
      expect.named.insert(check);
    } else {
      expect.named.erase(check);
      expect.off.insert(check);
    }
  }
}

}  // namespace notspot
