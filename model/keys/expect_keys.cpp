#include <map>

#include "model/keys/key_table.h"
#include "model/keys/sections.h"
#include "model/keys/values.h"

namespace notspot {
namespace {

template <Duration Expectations::*limit>
void read_limit(Expectations& expect, const YamlEntry& entry) {
  expect.*limit = read_duration(entry);
}

void read_duplicates(Expectations& expect, const YamlEntry& entry) {
  expect.duplicates_allowed = read_choice<bool>(entry, {{"allowed", true}, {"forbidden", false}});
}

const std::map<Check, std::vector<Key<Expectations>>> limits_of_checks{
    {Check::offline_notice,
     {{"within", "how soon the user must be told",
       read_limit<&Expectations::offline_notice_within>}}},
    {Check::cache_holds,
     {{"for", "the longest outage that must lose nothing",
       read_limit<&Expectations::cache_holds_for>},
      {"memory", "the most memory that a device may hold",
       [](Expectations& expect, const YamlEntry& e) {
         expect.cache_holds_memory = read_size(e);
       }}}},
    {Check::peers_told,
     {{"within", "how soon peers must learn of a change",
       read_limit<&Expectations::peers_told_within>}}},
    {Check::atomic_transactions, {}},
    {Check::online_notice,
     {{"within", "how soon the user must be told",
       read_limit<&Expectations::online_notice_within>}}},
    {Check::cache_delivered,
     {{"within", "how soon the cache must be stored",
       read_limit<&Expectations::cache_delivered_within>}}},
    {Check::consistent_data,
     {{"duplicates", "whether a reading may be stored twice", read_duplicates}}},
    {Check::ordered_transactions,
     {{"within", "the connected time that a transaction may take",
       read_limit<&Expectations::ordered_transactions_within>}}},
    {Check::smooth_return,
     {{"after", "how long the return may be rough", read_limit<&Expectations::smooth_return_after>},
      {"latency", "how long a fresh reading may take",
       read_limit<&Expectations::smooth_return_latency>}}}};

void read_check(Expectations& expect, const YamlEntry& entry) {
  const Check check = check_named(entry.key).value();
  const std::vector<Key<Expectations>>& limits = limits_of_checks.at(check);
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

KeyTable<Expectations> make_expect_keys() {
  KeyTable<Expectations> table{"expect"};
  for (const CheckInfo& info : all_checks)
    table.keys.push_back({info.name, info.question, read_check});
  table.keys.push_back(
      {"checks", "the only checks to run",
       [](Expectations& expect, const YamlEntry& e) { read_only_checks(e, expect); }});
  return table;
}

}  // namespace

void read_expect(const YamlEntry& entry, Expectations& expect) {
  read_keys(entry.value, make_expect_keys(), expect);
}

void read_only_checks(const YamlEntry& entry, Expectations& expect) {
  std::vector<std::string> names;
  names.reserve(all_checks.size());
  for (const CheckInfo& info : all_checks) names.emplace_back(info.name);
  std::set<Check> chosen;
  for (const YamlEntry& item : read_list(entry))
    chosen.insert(all_checks[read_one_of(item, names)].check);
  if (chosen.empty()) reject(entry, "'checks' names no check", "leave it out to run them all");
  for (const CheckInfo& info : all_checks) {
    if (chosen.contains(info.check) && !expect.off.contains(info.check)) {
      expect.named.insert(info.check);
    } else {
      expect.named.erase(info.check);
      expect.off.insert(info.check);
    }
  }
}

}  // namespace notspot
