#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "base/lists.h"
#include "base/text/text.h"
#include "model/keys/key_table.h"
#include "model/keys/program_keys.h"
#include "model/keys/sections.h"
#include "model/keys/values.h"
#include "model/variation_text.h"

namespace notspot {
namespace {

template <class Choice>
Choices<Choice> choices_up_to(Choice last) {
  Choices<Choice> choices;
  for (int n = 0; n <= static_cast<int>(last); ++n)
    choices.emplace_back(to_string(static_cast<Choice>(n)), static_cast<Choice>(n));
  return choices;
}

const Choices<Drop> drops = choices_up_to(Drop::portal);
const Choices<Comeback> comebacks = choices_up_to(Comeback::forgotten);
const Choices<Direction> directions{
    {"both", Direction::both}, {"uplink", Direction::uplink}, {"downlink", Direction::downlink}};
const Choices<bool> power_on_states{{"online", false}, {"offline", true}};
const std::vector<std::string> built_in_cut_events{
    "none",         std::string{on_send}, "produced",        "stored",         "txn-step",
    "command-sent", "command-received",   "setting-changed", "setting-applied"};
const ValueShape as_modelled_shape{[](Schema& schema) { describe_words(schema, {"as-modelled"}); }};
constexpr std::size_t most_vary_values = 10'000;

struct VaryDraft {
  const Scenario& scenario;
  Vary vary;
};

[[noreturn]] void inapplicable(const YamlEntry& entry, const std::string& message,
                               const std::string& hint) {
  throw InapplicableValue{entry.value.where, message, hint};
}

template <class Read>
auto read_variations(const YamlEntry& entry, std::string_view example, const Read& read) {
  std::vector<decltype(read(entry))> values;
  if (entry.value.items.size() > most_vary_values)
    reject(entry, fmt::format("'{}' is over the limit of {} values", entry.key, most_vary_values));
  for (const YamlEntry& item : read_one_or_more(entry)) {
    auto value = read(item);
    if (std::find(values.begin(), values.end(), value) != values.end())
      reject(item, "this value is in the list twice", "remove one");
    values.push_back(std::move(value));
  }
  if (values.empty())
    reject(entry, fmt::format("'{}' lists nothing", entry.key), fmt::format("such as {}", example));
  return values;
}

std::vector<std::optional<Duration>> read_lengths(const YamlEntry& entry, const std::string& none) {
  return read_variations(entry, fmt::format("[{}, 30s]", none), [&](const YamlEntry& item) {
    std::optional<Duration> length;
    if (!parse_duration(item.value.text) && nearest(item.value.text, {none}))
      read_one_of(item, {none});
    else
      length = read_duration(item, std::chrono::milliseconds{1});
    return length;
  });
}

template <class T>
std::vector<T> read_choices(const YamlEntry& entry, const Choices<T>& choices) {
  return read_variations(entry, fmt::format("[{}, {}]", choices[0].first, choices[1].first),
                         [&](const YamlEntry& item) { return read_choice(item, choices); });
}

// Some kinds shape the one outage of a crossing, which sampling does not make.
template <class T>
std::vector<T> of_crossings(const VaryDraft& draft, const YamlEntry& entry, std::vector<T> values) {
  if (draft.scenario.outages == OutageMode::sampled && values != std::vector<T>(1)) {
    inapplicable(
        entry,
        fmt::format("'{}' shapes the outage of a crossing, and 'outages: sampled' has none",
                    entry.key),
        "use 'outages: zones' or 'outages: both'");
  }
  return values;
}

void read_restart_variations(VaryDraft& draft, const YamlEntry& entry) {
  draft.vary.restart = read_variations(entry, "[none, sensor]", [&](const YamlEntry& item) {
    std::optional<Restart> restart;
    if (item.value.text != "none") restart = read_restart(item, draft.scenario.devices, {});
    return restart;
  });
}

std::optional<std::string> read_cut_event(const Scenario& scenario, const YamlEntry& item) {
  // The user's own software may have events of any kind.
  const std::string event = has_programs(scenario) || has_applications(scenario)
                                ? read_name(item)
                                : built_in_cut_events[read_one_of(item, built_in_cut_events)];
  return event == "none" ? std::nullopt : std::optional{event};
}

// A kind that the software could not tell from another would test nothing new.
Drop read_drop(const Scenario& scenario, const YamlEntry& item) {
  const Drop drop = read_choice(item, drops);
  const bool looks_up =
      std::ranges::any_of(scenario.devices,
                          [](const Device& device) {
                            return device.link && !device.deployment.programs.empty();
                          }) ||
      (has_programs(scenario) && !scenario.app.real_broker);
  if (drop == Drop::dns && !looks_up)
    inapplicable(item, "'dns' would do nothing, as only real programs look names up",
                 "leave it out, or give a device with a link 'programs'");
  if (drop == Drop::dns && !scenario.programs.names.dns)
    inapplicable(item, "'dns' would do nothing, as names come from a file", "add 'names: dns'");
  const bool at_first_hop =
      drop == Drop::no_route || drop == Drop::unreachable || drop == Drop::portal;
  if (at_first_hop && has_applications(scenario))
    inapplicable(item,
                 fmt::format("to ns-3 applications, '{}' is the same as 'silent'", to_string(drop)),
                 "leave it out");
  return drop;
}

void read_drops(VaryDraft& draft, const YamlEntry& entry) {
  const std::vector<Drop> listed =
      read_variations(entry, "[silent, reset]",
                      [&](const YamlEntry& item) { return read_drop(draft.scenario, item); });
  if (std::ranges::max(listed) > Drop::reset) {
    draft.vary.drop = listed;
    return;
  }
  draft.vary.reset.clear();
  for (const Drop drop : listed) draft.vary.reset.push_back(drop == Drop::reset);
}

std::optional<Duration> read_clock_step(const Scenario& scenario, const YamlEntry& item) {
  if (item.value.text == "none") return std::nullopt;
  YamlEntry size = item;
  const bool back = size.value.text.starts_with('-');
  if (back || size.value.text.starts_with('+')) size.value.text.erase(0, 1);
  const Duration step = read_duration(size, std::chrono::milliseconds{1});
  if (!has_virtual_time(scenario))
    inapplicable(item, "only the clock of real programs in virtual time can step",
                 has_programs(scenario) ? "add 'clock: virtual'" : "leave it out");
  return back ? -step : step;
}

const ValueShape clock_step_shape{[](Schema& schema) {
  describe_pattern(schema, R"(^[-+]?[\d.])", {"1h", "-1h"});
}};

// "before-2..4" stands for three values.
std::vector<std::optional<PacketCut>> read_packet_range(const YamlEntry& item) {
  const std::string word = read_name(item);
  if (word == "none") return {std::nullopt};
  const std::string start = word.substr(0, word.find(".."));
  const std::optional<PacketCut> first = parse_packet_cut(start);
  const std::optional<PacketCut> last =
      start == word ? first : parse_packet_cut("before-" + word.substr(start.size() + 2));
  if (!first || !last || last->direction != (start == word ? first->direction : Direction::both) ||
      last->number < first->number) {
    reject(item, fmt::format("'{}' names no packet", printable(word)),
           fmt::format("write none, before-3, after-uplink-1, before-downlink-2 or a range such as "
                       "before-1..8, with numbers from 1 to {}",
                       last_packet_to_cut_at));
  }
  std::vector<std::optional<PacketCut>> cuts;
  for (PacketCut cut = *first; cut.number <= last->number; ++cut.number) cuts.emplace_back(cut);
  return cuts;
}

std::vector<std::optional<PacketCut>> read_packet_cuts(const VaryDraft& draft,
                                                       const YamlEntry& entry) {
  std::vector<std::optional<PacketCut>> cuts;
  std::set<std::string> words;
  read_variations(entry, "[none, before-1..8]", [&](const YamlEntry& item) {
    for (const std::optional<PacketCut>& cut : read_packet_range(item)) {
      if (!words.insert(cut ? to_string(*cut) : "none").second)
        reject(item, "this value is in the list twice", "remove one");
      cuts.push_back(cut);
    }
    return cuts.size();
  });
  return of_crossings(draft, entry, std::move(cuts));
}

const ValueShape packet_cut_shape{[](Schema& schema) {
  describe_pattern(schema, R"(^(before|after)-(uplink-|downlink-)?\d+(\.\.\d+)?$)",
                   {"before-1", "after-uplink-2", "before-1..8"});
}};

const KeyTable<VaryDraft> vary_keys{
    "vary",
    {{"outage", "the lengths to which every crossing is scaled",
      shapes::list_of<shapes::either<as_modelled_shape, shapes::duration>>,
      [](VaryDraft& d, const YamlEntry& e) { d.vary.outage = read_lengths(e, "as-modelled"); }},
     {"restart", "what is restarted in the middle of every crossing",
      shapes::one_or_more<shapes::either<shapes::none, shapes::restart>>, read_restart_variations},
     {"drop", "what the device meets in an outage", shapes::list_of<shapes::one_of<drops>>,
      read_drops},
     {"direction", "the way in which packets die", shapes::list_of<shapes::one_of<directions>>,
      [](VaryDraft& d, const YamlEntry& e) { d.vary.direction = read_choices(e, directions); }},
     {"fade", "how long the link takes to die",
      shapes::list_of<shapes::either<shapes::none, shapes::duration>>,
      [](VaryDraft& d, const YamlEntry& e) {
        d.vary.fade = of_crossings(d, e, read_lengths(e, "none"));
      }},
     {"second-outage", "the length of another outage, while the cache drains",
      shapes::list_of<shapes::either<shapes::none, shapes::duration>>,
      [](VaryDraft& d, const YamlEntry& e) {
        d.vary.second_outage = of_crossings(d, e, read_lengths(e, "none"));
      }},
     {"power-on", "whether the device starts with a network",
      shapes::list_of<shapes::one_of<power_on_states>>,
      [](VaryDraft& d, const YamlEntry& e) {
        d.vary.offline_at_power_on = of_crossings(d, e, read_choices(e, power_on_states));
      }},
     {"cut-on", "the event that the cut waits for",
      shapes::list_of<shapes::either<shapes::one_of<built_in_cut_events>, shapes::text>>,
      [](VaryDraft& d, const YamlEntry& e) {
        const auto read = [&](const YamlEntry& item) { return read_cut_event(d.scenario, item); };
        d.vary.cut_on = of_crossings(d, e, read_variations(e, "[none, send]", read));
      }},
     {"cut-at", "the packet at which the cut falls, counted from the crossing",
      shapes::list_of<shapes::either<shapes::none, packet_cut_shape>>,
      [](VaryDraft& d, const YamlEntry& e) { d.vary.cut_at = read_packet_cuts(d, e); }},
     {"second-cut-at", "the packet at which a second outage begins, counted from the return",
      shapes::list_of<shapes::either<shapes::none, packet_cut_shape>>,
      [](VaryDraft& d, const YamlEntry& e) { d.vary.second_cut_at = read_packet_cuts(d, e); }},
     {"return", "what has changed when the link is back",
      shapes::list_of<shapes::one_of<comebacks>>,
      [](VaryDraft& d, const YamlEntry& e) { d.vary.comeback = read_choices(e, comebacks); }},
     {"clock-step", "how far the date jumps at the first return, such as 1h or -1h",
      shapes::list_of<shapes::either<shapes::none, clock_step_shape>>,
      [](VaryDraft& d, const YamlEntry& e) {
        const auto read = [&](const YamlEntry& item) { return read_clock_step(d.scenario, item); };
        d.vary.clock_step = read_variations(e, "[none, 1h, -1h]", read);
      }}}};

}  // namespace

const ValueShape shapes::vary = keys_of<vary_keys>;

std::vector<std::string> vary_key_names() {
  return mapped(keys_in(vary_keys), [](const KeyInfo& key) { return std::string{key.name}; });
}

Vary read_vary(const YamlEntry& entry, const Scenario& scenario) {
  VaryDraft draft{scenario};
  read_keys(entry.value, vary_keys, draft);
  return draft.vary;
}

}  // namespace notspot
