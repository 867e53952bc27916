#include "history/blind_spots.h"

#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "base/text/text.h"
#include "history/event_form.h"
#include "history/network_events.h"
#include "history/program_events.h"
#include "history/properties/properties.h"

namespace notspot {
namespace {

constexpr std::size_t most_caveats_of_a_kind = 10;

// Those that take part in something that a check reads.
std::set<std::string_view> devices_seen(const HistoryIndex& index, const Expectations& expect) {
  std::set<std::string_view> seen;
  for (const auto& [name, device] : index.devices)
    if (!device.readings.empty() || !device.transactions.empty() || !device.told_user.empty() ||
        !device.told_peers.empty() || !device.downstream.empty() || device.is_peer)
      seen.insert(name);
  for (const Event& event : index.events)
    if (event.kind == events::stored || event.kind == events::txn_step) seen.insert(event.device);
  // A property is often about what must not happen, so a program that stays silent is judged too.
  if (const std::vector<const Property*> properties = properties_of(expect); !properties.empty())
    for (const Event& event : index.events)
      if (event.kind == events::program_started ||
          (!is_known_kind(event.kind) && properties_read(properties, event)))
        seen.insert(event.device);
  return seen;
}

std::size_t count_unseen(const HistoryIndex& index, const Expectations& expect) {
  const auto is_quiet = [](const auto& entry) {
    return !entry.second.link.outages().empty() && entry.second.readings.empty();
  };
  if (std::ranges::none_of(index.devices, is_quiet)) return 0;
  const std::set<std::string_view> seen = devices_seen(index, expect);
  return std::ranges::count_if(index.devices, [&](const auto& entry) {
    return is_quiet(entry) && !seen.contains(entry.first);
  });
}

template <class Test>
std::size_t count_entries(const HistoryIndex& index, std::vector<Reading> DeviceLog::*entries,
                          Test test) {
  std::size_t count = 0;
  for (const auto& [name, device] : index.devices)
    for (const Reading& entry : device.*entries)
      if (test(entry)) count += entry.count;
  return count;
}

bool is_excused(const Reading& entry) { return entry.standing == Standing::excused; }
bool is_excused_loss(const Reading& entry) { return is_excused(entry) && !entry.stored; }
bool is_overdue_online(const Reading& entry) {
  return entry.standing == Standing::overdue && !entry.made_offline;
}

// Equal ones are added up, and those past the first few go under one message.
class CaveatList {
 public:
  void add(Caveat caveat, std::string_view if_many = {}) {
    if (caveat.count == 0) return;
    auto same = std::ranges::find(caveats_, caveat.message, &Caveat::message);
    if (same == caveats_.end() && ++kinds_[caveat.name] > most_caveats_of_a_kind) {
      caveat.message = if_many;
      same = std::ranges::find(caveats_, caveat.message, &Caveat::message);
    }
    if (same == caveats_.end())
      caveats_.push_back(std::move(caveat));
    else
      same->count += caveat.count;
  }
  std::vector<Caveat> take() { return std::move(caveats_); }

 private:
  std::vector<Caveat> caveats_;
  std::map<std::string, std::size_t> kinds_;
};

void add_excuses(CaveatList& caveats, const HistoryIndex& index, const Expectations& expect) {
  const auto excuse = [&](const char* name, std::size_t count, std::string_view what) {
    caveats.add({Caveat::Kind::excused, name, count,
                 fmt::format("{} and were not judged, since their outage was over {}", what,
                             format_duration(expect.cache_holds_for)),
                 "raise expect.cache-holds.for; 'power-on' and sampled outages lengthen a "
                 "crossing's"});
  };
  if (!expect.off.contains(Check::cache_holds) || !expect.off.contains(Check::cache_delivered)) {
    const std::size_t lost = count_entries(index, &DeviceLog::readings, is_excused_loss);
    excuse(lost_in_long_outages, lost, "readings never arrived");
    excuse("readings-late-unjudged", count_entries(index, &DeviceLog::readings, is_excused) - lost,
           "readings were not shown to arrive in time");
  }
  if (!expect.off.contains(Check::consistent_data))
    excuse("commands-lost-unjudged", count_entries(index, &DeviceLog::commands, is_excused),
           "commands did not arrive in time");
}

std::string brief(std::string_view text) { return printable(valid_utf8(text.substr(0, 60))); }

}  // namespace

void measure_blind_spots(std::map<std::string, double>& measurements, const HistoryIndex& index,
                         const Expectations& expect) {
  const auto add = [&](const char* name, std::size_t count) {
    if (count > 0) measurements[name] = static_cast<double>(count);
  };
  add(lost_in_long_outages, count_entries(index, &DeviceLog::readings, is_excused_loss));
  add(overdue_at_the_end, count_entries(index, &DeviceLog::readings, is_overdue_online));
  add(cut_but_unseen, count_unseen(index, expect));
}

std::vector<Caveat> find_caveats(const HistoryIndex& index, const Expectations& expect) {
  CaveatList caveats;
  add_excuses(caveats, index, expect);
  if (!expect.off.contains(Check::consistent_data))
    caveats.add({Caveat::Kind::unjudged, overdue_at_the_end,
                 count_entries(index, &DeviceLog::readings, is_overdue_online),
                 "readings made online were overdue at the end, and were not judged",
                 "make 'recover' well over expect.cache-delivered.within"});
  caveats.add({Caveat::Kind::unjudged, cut_but_unseen, count_unseen(index, expect),
               "a device lost its link, and no event told of its software",
               "check its programs' 'events' with --smoke, and each step's 'device'"});

  const std::vector<const Property*> properties = properties_of(expect);
  std::map<std::string_view, std::size_t> unread;
  for (const EventId id : index.others) {
    const Event& event = index.events[id];
    const auto program = [&] {
      return brief(event.field("program").value_or("a program")) + " on " + brief(event.device);
    };
    if (event.kind == events::line_dropped)
      caveats.add({Caveat::Kind::unread, dropped_lines,
                   static_cast<std::size_t>(counting_field(event, "lines").value_or(1)),
                   fmt::format("{} printed lines that look like events, and were dropped as {}",
                               program(), brief(event.field("why").value_or("unreadable"))),
                   "print each event alone on a line of standard output, within 64 KiB"},
                  "more programs printed lines that look like events, and were dropped");
    else if (event.kind == events::program_unfinished)
      caveats.add({Caveat::Kind::unjudged, unfinished_commands, 1,
                   program() + " was still running when the run ended",
                   "lengthen 'recover', or list it under 'programs' if it is meant to go on"},
                  "more commands of steps were still running when the run ended");
    else if (event.kind == events::no_effect)
      caveats.add({Caveat::Kind::unjudged, "kinds-without-effect", 1,
                   fmt::format("'{}: {}' did nothing: {}", brief(event.field("vary").value_or("")),
                               brief(event.field("value").value_or("")),
                               printable(valid_utf8(event.field("why").value_or("")))),
                   "choose a kind that this software meets; 'return: new-address' ends any flow"},
                  "more kinds of outage did nothing");
    else if (!is_known_kind(event.kind) && !properties_read(properties, event))
      unread[event.kind] += event.stands_for;
  }
  for (const auto& [kind, count] : unread) {
    const std::optional<std::string> meant = kind_meant_by(kind);
    caveats.add({Caveat::Kind::unread, unread_events, count,
                 fmt::format("'{}' events were logged, which no check reads", brief(kind)),
                 meant ? fmt::format("did you mean '{}'?", *meant)
                       : "give them a name that a check reads, or judge them with a property"},
                "events of more kinds were logged, which no check reads");
  }
  return caveats.take();
}

}  // namespace notspot
