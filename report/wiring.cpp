#include "report/wiring.h"

#include <fmt/core.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "base/system/files.h"
#include "base/text/text.h"
#include "history/blind_spots.h"
#include "history/checks/wording.h"
#include "history/history_file.h"
#include "history/index.h"
#include "history/program_events.h"
#include "model/property.h"
#include "report/quoting.h"

namespace notspot {
namespace {

MatchedLines matched_lines(const nlohmann::json& object) {
  return {object.at("lines"), object.at("examples")};
}

std::vector<ProgramMatches> read_matches(const std::filesystem::path& file) {
  if (!exists(file)) return {};
  std::vector<ProgramMatches> programs;
  const auto document = nlohmann::json::parse(read_bytes(file));
  for (const nlohmann::json& entry : document.at("programs")) {
    ProgramMatches program{.device = entry.at("device"),
                           .program = entry.at("program"),
                           .json = matched_lines(entry.at("json")),
                           .unmatched = matched_lines(entry.at("unmatched"))};
    for (const nlohmann::json& pattern : entry.at("patterns"))
      program.patterns.push_back(
          {pattern.at("match"), pattern.at("event"), matched_lines(pattern)});
    programs.push_back(std::move(program));
  }
  return programs;
}

class WiringExaminer {
 public:
  WiringExaminer(const Scenario& scenario, const History& history, Wiring& wiring)
      : scenario_{scenario},
        history_{history},
        index_{index_history(history, scenario.expect)},
        wiring_{wiring} {}

  void examine_addresses() {
    for (const Event& event : history_) {
      if (event.kind != events::unreachable) continue;
      wiring_.notes.push_back(fmt::format(
          "{} sent to {}, which no device has: give its program a device's name instead",
          event.device, event.field("address").value_or("")));
    }
  }

  // Only for a run that reached its end: in any other, silence has a plainer cause.
  void examine_events() {
    for (const ProgramMatches& program : wiring_.programs) examine_patterns(program);
    for (const Device& device : scenario_.devices)
      for (const Program& program : device.deployment.programs) examine_cadence(device, program);
    for (const auto& [name, device] : index_.devices) examine_readings(device);
    examine_unread();
    examine_checks();
    for (const Step& step : scenario_.process.steps) {
      if (step.actions.run.empty() || count(events::step, {}, "name", step.name) > 0) continue;
      wiring_.notes.push_back(
          fmt::format("the command of step '{}' was not tried: it is not on this path", step.name));
    }
  }

 private:
  // An empty `device` or `field` stands for any.
  std::size_t count(std::string_view kind, std::string_view device = {},
                    std::string_view field = {}, std::string_view value = {}) const {
    return std::ranges::count_if(history_, [&](const Event& event) {
      return event.kind == kind && (device.empty() || event.device == device) &&
             (field.empty() || event.field(field) == value);
    });
  }

  std::string field_of(EventId event, std::string_view field) const {
    return shortened(index_.events[event].field(field).value_or(""), 60);
  }

  void examine_patterns(const ProgramMatches& program) {
    for (const PatternMatches& pattern : program.patterns) {
      if (pattern.matched.lines > 0) continue;
      const bool of_readings = pattern.event == events::produced || pattern.event == events::stored;
      const bool stood_in = std::ranges::any_of(program.patterns, [&](const PatternMatches& other) {
        return other.event == pattern.event && other.matched.lines > 0;
      });
      const std::string text =
          fmt::format("the '{}' pattern '{}' of {} on {} matched nothing", pattern.event,
                      pattern.match, program.program, program.device);
      if (of_readings && !stood_in)
        wiring_.problems.push_back(text);
      else
        wiring_.notes.push_back(text + "; it may need a longer run or outage");
    }
  }

  // A misspelt kind or a dropped event is a fault of the wiring. Other chatter is only worth a
  // note.
  void examine_unread() {
    for (const Caveat& caveat : find_caveats(index_, scenario_.expect)) {
      if (caveat.kind != Caveat::Kind::unread && caveat.name != unfinished_commands) continue;
      (caveat.name == unread_events && caveat.remedy.ends_with('?') ? wiring_.problems
                                                                    : wiring_.notes)
          .push_back(caveat.message + "; " + caveat.remedy);
    }
    const auto spoils = [](const Event& event) {
      return event.kind == events::line_dropped && event.field("spoils") == "true";
    };
    if (const auto dropped = std::ranges::find_if(history_, spoils); dropped != history_.end())
      wiring_.problems.push_back(fmt::format("{} on {} printed an event that was dropped as {}: {}",
                                             dropped->field("program").value_or(""),
                                             dropped->device, dropped->field("why").value_or(""),
                                             dropped->field("line").value_or("")));
  }

  void examine_doubts(const DeviceLog& device) {
    for (const Doubt doubt : {Doubt::own_word, Doubt::stale, Doubt::namesake}) {
      checks::Readings doubted;
      for (const Reading& reading : device.readings)
        if (reading.doubt == doubt && reading.standing == Standing::undecidable)
          doubted.push_back(&reading);
      // A full run may yet fail for certain where ids are used again.
      if (!doubted.empty())
        (doubt == Doubt::namesake ? wiring_.notes : wiring_.problems)
            .push_back(checks::doubt_about(device, doubted).message);
    }
  }

  void examine_cadence(const Device& device, const Program& program) {
    if (!program.produces_every) return;
    const Duration every = *program.produces_every;
    const std::size_t logged = count(events::produced, device.name, "program", program.name);
    const auto due = static_cast<std::size_t>(index_.end / every);
    const std::string text = fmt::format("{} on {} logged {} in {}, and 'produces' says every {}",
                                         program.name, device.name, counted(logged, "reading"),
                                         format_duration(index_.end), format_duration(every));
    // A program that blocks in the outage has a defect, which is for the full run to find.
    if (due >= 2 && logged * 3 < due * 2)
      wiring_.problems.push_back(text);
    else if (logged == 0 || logged > 2 * due + 2)
      wiring_.notes.push_back(text);
  }

  void examine_readings(const DeviceLog& device) {
    ReadingsSeen seen{std::string{device.name}};
    const Reading* first = nullptr;
    for (const Reading& reading : device.readings) {
      if (reading.only_due) continue;
      if (++seen.produced == 1) first = &reading;
      if (reading.stored && ++seen.stored == 1) examine_value(device, reading);
    }
    if (first) wiring_.readings.push_back(seen);
    examine_doubts(device);

    const auto known = std::ranges::find(scenario_.devices, device.name, &Device::name);
    if (known == scenario_.devices.end()) {
      wiring_.problems.push_back(fmt::format(
          "events have '{}' as their 'source' or 'about', and no device has that name: rename the "
          "device, or give the pattern a fixed value",
          shortened(device.name, 60)));
    } else if (!device.never_produced.empty()) {
      wiring_.problems.push_back(fmt::format(
          "the id '{}' was stored, and {} produced {}: both ends must give a reading the same id",
          field_of(device.never_produced.front().event, "id"), device.name,
          first ? "only ids like '" + field_of(first->made.event, "id") + "'" : "none"));
    } else if (first && seen.stored == 0) {
      wiring_.problems.push_back(fmt::format(
          "{} produced {}, and no 'stored' event has it as its 'source': check that it reaches "
          "the back end, and what that prints",
          device.name, counted(seen.produced, "reading")));
    }
    if (first && known != scenario_.devices.end() && !known->deployment.programs.empty() &&
        std::ranges::none_of(known->deployment.programs,
                             [](const Program& one) { return one.produces_every.has_value(); })) {
      wiring_.notes.push_back(
          fmt::format("no program of {} has 'produces', so a reading that is dropped before it is "
                      "logged goes unseen",
                      device.name));
    }
  }

  void examine_value(const DeviceLog& device, const Reading& reading) {
    if (!reading.altered) return;
    wiring_.problems.push_back(fmt::format("{} produced the value '{}', which was stored as '{}'",
                                           device.name, field_of(reading.made.event, "value"),
                                           field_of(reading.stored->event, "value")));
  }

  void examine_checks() {
    const std::array needs{std::pair{Check::cache_holds, events::produced},
                           std::pair{Check::cache_delivered, events::produced},
                           std::pair{Check::offline_notice, events::told_user},
                           std::pair{Check::online_notice, events::told_user},
                           std::pair{Check::peers_told, events::told_peer},
                           std::pair{Check::atomic_transactions, events::txn_step}};
    const auto seen = [&](const auto& need) { return count(need.second) > 0; };
    if (wiring_.problems.empty() && std::ranges::none_of(needs, seen) &&
        properties_of(scenario_.expect).empty()) {
      wiring_.problems.emplace_back(
          "no program gave an event that a check reads: print JSON lines, or add 'events'");
    }
    if (!wiring_.problems.empty()) return;
    for (const auto& need : needs) {
      if (seen(need) || !scenario_.expect.named.contains(need.first)) continue;
      wiring_.notes.push_back(fmt::format("the scenario expects {}, and no '{}' event was seen",
                                          to_string(need.first), need.second));
    }
  }

  const Scenario& scenario_;
  const History& history_;
  HistoryIndex index_;
  Wiring& wiring_;
};

}  // namespace

Wiring examine_wiring(const Scenario& scenario, const Record& record, const RunFiles& files) {
  Wiring wiring{.programs = read_matches(files.folder() / "programs" / "matches.json")};
  const History history = is_empty(files.history) ? History{} : read_history(files.history);
  WiringExaminer examiner{scenario, history, wiring};
  examiner.examine_addresses();
  if (!record.error.empty()) {
    wiring.problems.push_back(record.error);
    wiring.outcome = {Verdict::error, "The programs could not be run."};
  } else if (std::ranges::count(history, events::program_crashed, &Event::kind) > 0) {
    wiring.problems.push_back(record.judgement.remark);
    wiring.outcome = {Verdict::fail, "A program crashed."};
  } else {
    examiner.examine_events();
    wiring.outcome =
        wiring.problems.empty()
            ? Outcome{Verdict::pass, "The wiring works. Outages are judged only without --smoke."}
            : Outcome{Verdict::error, fmt::format("The wiring has {}.",
                                                  counted(wiring.problems.size(), "problem"))};
  }
  return wiring;
}

}  // namespace notspot
