#include "history/titan_log.h"

#include <re2/re2.h>

#include <algorithm>
#include <ctime>
#include <deque>
#include <map>

#include "base/text/text.h"
#include "history/testcase_events.h"

namespace notspot {
namespace {

struct TitanEntry {
  Duration t{};
  std::string type;
  std::string at;
  std::string text;
};

std::optional<TitanEntry> titan_entry(std::string_view line) {
  static const RE2 form{
      R"((\d+/\w{3}/\d\d \d\d:\d\d:\d\d)\.(\d{6}) ([A-Z_]+) (?:-|(.*?:\d+)) (.*))"};
  TitanEntry entry;
  std::string date;
  int microseconds = 0;
  std::tm time{};
  if (!RE2::FullMatch(valid_utf8(line), form, &date, &microseconds, &entry.type, &entry.at,
                      &entry.text) ||
      !strptime(date.c_str(), "%Y/%b/%d %H:%M:%S", &time))
    return std::nullopt;
  entry.t = std::chrono::seconds{timegm(&time)} + Duration{microseconds};
  return entry;
}

// A character string stands without its quotes, so that rules and patterns need none.
std::string without_quotes(const std::string& value) {
  static const RE2 one_string{R"re((?s)"((?:[^"\\]|\\.)*)")re"};
  static const RE2 escape{R"(\\(["\\]))"};
  std::string text;
  if (!RE2::FullMatch(value, one_string, &text)) return value;
  RE2::GlobalReplace(&text, escape, R"(\1)");
  return text;
}

constexpr std::string_view left_its_queue = "extracted";

struct TitanPattern {
  std::string_view type;  // How the entry's type begins.
  std::string_view kind;
  RE2 form;  // Its named groups become fields.
};

const std::array<TitanPattern, 10>& titan_patterns() {
  // A peer is "mtc", "3", "name(3)", "system" or "system(ADDRESS)".
  static const std::array<TitanPattern, 10> patterns{{
      {"TESTCASE_START", events::ttcn3_start, R"(Test case (?P<name>\S+) started\.)"},
      {"TESTCASE_FINISH", events::ttcn3_finish,
       R"((?s)Test case \S+ finished\. Verdict: (?P<verdict>\w+)(?: reason: (?P<text>.*))?)"},
      {"PORTEVENT_", events::ttcn3_send,
       R"((?s)(?:Sent|Called|Replied|Raised) on (?P<port>\S+) to (?P<peer>[^(]*?(?:\(\d+\))?))"
       R"((?:\(.*?\))? (?P<type>[^:]*?) ?: (?P<message>.*))"},
      {"PORTEVENT_", events::ttcn3_receive,
       R"((?s)(?:Receive|Trigger|Getcall|Getreply|Catch) operation on port (?P<port>\S+) )"
       R"(succeeded, \w+ from (?P<peer>[^(:]*(?:\(\d+\))?)(?:\(.*?\))?: ?)"
       R"((?:(?P<type>[^:"{]*?) ?: )?(?P<message>.*?) ?id \d+)"},
      {"PORTEVENT_", events::ttcn3_unread,
       R"((?s)\w+ enqueued on (?P<port>\S+) from (?P<peer>[^(]*?(?:\(\d+\))?))"
       R"((?:\(.*?\))? (?P<type>[^:]*?) ?: (?P<message>.*) id \d+)"},
      {"PORTEVENT_", left_its_queue,
       R"(\w+ with id \d+ was extracted from the queue of (?P<port>\S+)\.)"},
      {"TIMEROP_TIMEOUT", events::ttcn3_timeout, R"(Timeout (?P<timer>\S+): .*)"},
      {"ACTION", events::ttcn3_action, R"((?s)Action: (?P<text>.*))"},
      {"ERROR", events::ttcn3_error, R"((?s)(?P<text>.*))"},
      {"VERDICTOP_SETVERDICT", events::ttcn3_setverdict,
       R"re((?s)setverdict\((?P<verdict>\w+)\): \w+ -> \w+)re"
       R"re((?: reason: "(?P<text>.*?)", (?:new )?component reason)?.*)re"},
  }};
  return patterns;
}

std::optional<Event> titan_event(const TitanEntry& entry, const std::string& component) {
  for (const TitanPattern& pattern : titan_patterns()) {
    if (!entry.type.starts_with(pattern.type)) continue;
    std::vector<re2::StringPiece> groups(pattern.form.NumberOfCapturingGroups() + 1);
    if (!pattern.form.Match(entry.text, 0, entry.text.size(), RE2::ANCHOR_BOTH, groups.data(),
                            static_cast<int>(groups.size())))
      continue;
    Event event{.t = entry.t, .kind = std::string{pattern.kind}};
    event.fields.push_back(Field::text("component", component));
    for (const auto& [index, name] : pattern.form.CapturingGroupNames())
      if (groups[index].data())
        event.fields.push_back(Field::text(name, without_quotes(std::string{groups[index]})));
    if (!entry.at.empty()) event.fields.push_back(Field::text("at", entry.at));
    return event;
  }
  return std::nullopt;
}

// Titan logs each arrival. Only those that no operation took are news.
History without_taken_arrivals(History history) {
  std::map<std::string, std::deque<Event*>> queues;
  for (Event& event : history) {
    std::deque<Event*>& queue = queues[std::string{event.field("port").value_or("")}];
    if (event.kind == events::ttcn3_unread) queue.push_back(&event);
    if (queue.empty()) continue;
    if (event.kind == events::ttcn3_receive) {
      queue.front()->kind = left_its_queue;
      // An operation without a template may not log what it took.
      if (!event.field("type")) event.fields = queue.front()->fields;
    } else if (event.kind == left_its_queue) {
      queue.pop_front();
    }
  }
  std::erase_if(history, [](const Event& event) { return event.kind == left_its_queue; });
  return history;
}

}  // namespace

History titan_events(std::string_view log, const std::string& component) {
  History history;
  std::optional<TitanEntry> open;  // An entry may go on for several lines.
  const auto close = [&] {
    if (auto event = open ? titan_event(*open, component) : std::nullopt)
      history.push_back(std::move(*event));
  };
  while (!log.empty()) {
    const std::string_view line = log.substr(0, log.find('\n'));
    log.remove_prefix(std::min(log.size(), line.size() + 1));
    if (std::optional<TitanEntry> next = titan_entry(line)) {
      close();
      open = std::move(next);
    } else if (open) {
      open->text += '\n' + valid_utf8(line);
    }
  }
  close();
  return without_taken_arrivals(std::move(history));
}

std::vector<std::string> objects_covered(const History& history,
                                         const std::vector<CoverageObject>& objects) {
  std::vector<std::string> names;
  for (const CoverageObject& object : objects) {
    const RE2 send{object.send};
    const RE2 receive{object.receive};
    std::map<std::pair<std::string_view, std::string_view>, bool> asked;
    const auto covers = [&](const Event& event) {
      if (event.kind != events::ttcn3_send && event.kind != events::ttcn3_receive) return false;
      const std::string message{event.field("message").value_or("")};
      bool& was_asked =
          asked[{event.field("component").value_or(""), event.field("port").value_or("")}];
      if (event.kind == events::ttcn3_send) {
        was_asked = RE2::PartialMatch(message, send);
        return was_asked && object.receive.empty();
      }
      return !object.receive.empty() && (was_asked || object.send.empty()) &&
             RE2::PartialMatch(message, receive);
    };
    if (std::ranges::find_if(history, covers) != history.end()) names.push_back(object.name);
  }
  return names;
}

}  // namespace notspot
