#include "emulator/idle_selectors.h"

#include <fmt/core.h>
#include <re2/re2.h>

#include <algorithm>
#include <filesystem>
#include <map>
#include <optional>
#include <set>
#include <string>

#include "base/system/files.h"
#include "base/text/text.h"
#include "emulator/harness_events.h"
#include "history/event_form.h"
#include "model/property.h"

namespace notspot {
namespace {

// The kinds of event whose fields are all known.
using FieldsByKind = std::map<std::string, std::set<std::string>, std::less<>>;

FieldsByKind declared_events(const Scenario& scenario) {
  FieldsByKind kinds{{std::string{events::traffic}, {"bytes", "packets", "sent", "received"}},
                     {std::string{events::connection_attempt}, {"port"}},
                     {std::string{events::connection_reset}, {"port", "by"}}};
  for (const Step& step : scenario.process.steps)
    if (!step.actions.run.empty())
      kinds[std::string{events::command_ended}] = {"program", "step", "status", "seconds"};
  for (const auto& [device, program] : all_programs(scenario)) {
    for (const EventPattern& pattern : program->events) {
      std::set<std::string>& fields = kinds[pattern.event];
      const RE2 expression{pattern.match};
      for (const auto& [name, group] : expression.NamedCapturingGroups()) fields.insert(name);
      for (const auto& [name, value] : pattern.fields) fields.insert(name);
    }
  }
  return kinds;
}

// The programs' commands, and the files that these or the scenario name.
class ProgramTexts {
 public:
  explicit ProgramTexts(const Scenario& scenario) {
    const std::filesystem::path base = std::filesystem::path{scenario.source.file}.parent_path();
    for (const auto& [device, program] : all_programs(scenario)) {
      for (const std::string& word : program->run) {
        text_ += word + '\n';
        // The system's own programs hold all sorts of words, and print no events.
        if (word.starts_with('/') && !word.starts_with("/usr/bin/") && !word.starts_with("/bin/"))
          add_file(word);
      }
    }
    for (const Step& step : scenario.process.steps)
      for (const SentLine& sent : step.actions.send) text_ += sent.line + '\n';
    for (const Located<std::string>& name : scenario.programs.files) {
      add_file(base / name.value);
      std::error_code unknown;
      for (std::filesystem::recursive_directory_iterator file{base / name.value, unknown}, end;
           file != end && !is_partial_; file.increment(unknown))
        if (!equivalent(file->path(), scenario.source.file, unknown)) add_file(file->path());
    }
  }

  bool may_hold(std::string_view word) const {
    return is_partial_ || text_.find(word) != std::string::npos;
  }

 private:
  void add_file(const std::filesystem::path& file) try {
    constexpr std::size_t most_text = std::size_t{64} << 20;
    if (!is_regular_file(file)) return;
    is_partial_ |= text_.size() + file_size(file) > most_text;
    if (!is_partial_) text_ += read_bytes(file, most_text);
  } catch (const std::exception&) {
    is_partial_ = true;
  }

  std::string text_;
  bool is_partial_ = false;
};

class SelectorExaminer {
 public:
  explicit SelectorExaminer(const Scenario& scenario) : scenario_{scenario} {}

  // Why nothing could match it, and a hint.
  std::optional<std::pair<std::string, std::string>> flaw_in(
      const Selector& selector, std::vector<std::string> fields) const {
    std::vector<std::string> devices;
    devices.reserve(scenario_.devices.size());
    for (const Device& device : scenario_.devices) devices.push_back(device.name);
    const FieldTest* device = selector.test_of("device");
    if (device && device->equals && std::ranges::count(devices, *device->equals) == 0)
      return {{fmt::format("there is no device '{}'", *device->equals),
               suggestion(*device->equals, devices)}};

    const FieldTest* test = selector.test_of("event");
    if (!test || !test->equals || has_applications(scenario_)) return std::nullopt;
    const std::string& kind = *test->equals;
    const bool built_in = !has_programs(scenario_) || scenario_.app.real_broker;
    if (is_harness_event(kind) && (has_programs(scenario_) || !kind.starts_with("program-")))
      return std::nullopt;
    if (built_in && (is_checked_kind(kind) || kind == events::restart)) return std::nullopt;
    const auto declared = declared_.find(kind);
    if (declared == declared_.end()) {
      if (texts_.may_hold(kind)) return std::nullopt;
      return {{fmt::format("nothing here makes '{}' events", kind), hint_for(kind)}};
    }
    if (is_checked_kind(kind)) return std::nullopt;  // The harness fills some of their fields in.
    for (const FieldTest& other : selector.tests) fields.push_back(other.name);
    for (const std::string& field : fields)
      if (!is_harness_field(field) && !declared->second.contains(field) &&
          !(texts_.may_hold(kind) && texts_.may_hold(field)))
        return {{fmt::format("'{}' events have no field '{}'", kind, field),
                 declared->second.empty()
                     ? "name a group in their pattern, or give it a fixed value"
                     : suggestion(field, {declared->second.begin(), declared->second.end()})}};
    return std::nullopt;
  }

 private:
  std::string hint_for(const std::string& kind) const {
    std::vector<std::string> kinds{std::string{events::link_up}, std::string{events::link_down}};
    for (const auto& [name, fields] : declared_) kinds.push_back(name);
    std::optional<std::string> meant = nearest(kind, kinds);
    if (!meant) meant = kind_meant_by(kind);
    if (meant && meant != kind) return fmt::format("did you mean '{}'?", *meant);
    return has_programs(scenario_)
               ? "add a pattern under a program's 'events', or have it print them as JSON"
               : "the built-in software logs only the events that the checks read";
  }

  const Scenario& scenario_;
  FieldsByKind declared_ = declared_events(scenario_);
  ProgramTexts texts_{scenario_};
};

}  // namespace

std::vector<Diagnostic> idle_selectors(const Scenario& scenario) {
  std::vector<Diagnostic> warnings;
  const std::vector<const Property*> properties = properties_of(scenario.expect);
  if (properties.empty()) return warnings;
  const SelectorExaminer examiner{scenario};
  for (const Property* property : properties) {
    std::vector<std::string> fields = property->same;
    if (!property->summed.empty()) fields.push_back(property->summed);
    for (const Selector* selector : {&property->subject, &property->then})
      if (const auto flaw = examiner.flaw_in(*selector, fields))
        warnings.push_back({selector->where,
                            printable(fmt::format("the property '{}' can match no event: {}",
                                                  property->name, flaw->first)),
                            flaw->second});
  }
  return warnings;
}

}  // namespace notspot
