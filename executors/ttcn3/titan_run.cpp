#include "executors/ttcn3/titan_run.h"

#include <fmt/core.h>

#include <algorithm>
#include <fstream>

#include "base/system/files.h"
#include "base/text/text.h"
#include "emulator/programs/limits.h"
#include "history/testcase_events.h"
#include "history/titan_log.h"
#include "model/titan_config.h"

namespace notspot {
namespace {

constexpr std::size_t titan_log_limit = std::size_t{64} << 20;

std::string log_name(const std::string& component) { return "titan-" + component + ".log"; }

// Empty for a file that is no log of Titan's. In single mode the one component has no name.
std::string component_of(const std::filesystem::path& file) {
  const std::string stem = file.stem();
  if (!stem.starts_with("titan-") || file.extension() != ".log") return {};
  const std::string name = stem.substr(6);
  const bool is_number = !name.empty() && name.find_first_not_of("0123456789") == std::string::npos;
  return is_number || name == "mtc" || name == "hc" || name == "single" ? name : "";
}

}  // namespace

std::string titan_config(const Ttcn3Suite& suite, const std::string& given,
                         const Testcase& testcase) {
  std::string config = without_harness_sections(given);
  config += "[MODULE_PARAMETERS]\n";
  for (const auto& [name, value] : suite.parameters)
    config += fmt::format("{} := {};\n", name, value);
  config += "[MAIN_CONTROLLER]\nLocalAddress := 127.0.0.1\nUnixSocketsEnabled := No\n";
  return fmt::format("{}{}[EXECUTE]\n{}.{}\n", config, titan_logging, testcase.module,
                     testcase.name);
}

TitanRun::TitanRun(const Scenario& scenario, const TestcaseTrial& trial,
                   std::filesystem::path folder, Testbed* testbed)
    : scenario_{scenario},
      trial_{trial},
      folder_{std::move(folder)},
      testbed_{testbed},
      origin_{std::chrono::floor<Duration>(std::chrono::system_clock::now().time_since_epoch())} {
  remove_logs();  // One that came with the scenario's files is not this run's.
}

void TitanRun::remove_logs() const {
  for (const auto& entry : std::filesystem::directory_iterator{folder_})
    if (!component_of(entry.path()).empty()) std::filesystem::remove(entry.path());
}

Duration TitanRun::now() const {
  return std::chrono::floor<Duration>(std::chrono::steady_clock::now() - began_);
}

void TitanRun::add(Event event) {
  event.t = now();
  history_.push_back(std::move(event));
}

void TitanRun::note(std::string_view kind, const std::string& text) {
  broken_ |= kind == events::ttcn3_broken;
  add({.kind = std::string{kind}, .fields = {Field::text("text", text)}});
}

void TitanRun::read_logs() {
  just_cut_.clear();
  History news;
  for (const auto& entry : std::filesystem::directory_iterator{folder_}) {
    const std::string component = component_of(entry.path());
    if (component.empty() || log_bytes_ > titan_log_limit) continue;
    Log& log = logs_[component];
    const std::size_t before = log.text.size();
    std::error_code gone;
    const std::size_t size = entry.file_size(gone);
    if (gone || size <= before) continue;
    log_bytes_ += size - before;
    if (log_bytes_ > titan_log_limit)
      return note(events::ttcn3_broken,
                  fmt::format("Titan's log is over the limit of {} MiB", titan_log_limit >> 20));
    log.text.resize(size);
    std::ifstream file{entry.path(), std::ios::binary};
    file.seekg(static_cast<std::streamoff>(before));
    file.read(&log.text[before], static_cast<std::streamsize>(size - before));
    log.text.resize(before + file.gcount());
    const std::size_t whole = log.text.rfind('\n') + 1;
    const auto lines = std::string_view{log.text}.substr(log.followed, whole - log.followed);
    log.followed = whole;
    std::ranges::move(titan_events(lines, component), std::back_inserter(news));
  }
  std::ranges::stable_sort(news, {}, &Event::t);
  for (const Event& event : news) {
    if (event.kind == events::ttcn3_start) started_ = event.t - origin_;
    if (event.kind == events::ttcn3_finish) verdict_ = event.field("verdict").value_or("");
    if (event.kind == events::ttcn3_action)
      obey(std::string{event.field("text").value_or("")}, event.t - origin_);
  }
}

void TitanRun::obey(std::string action, Duration t) {
  std::erase(action, '"');
  const std::string verb = action.substr(0, action.find(' '));
  if (verb != events::link_down && verb != events::link_up) return;
  const std::optional<DeviceId> usual = device_to_cut(scenario_);
  if (!usual)
    return note(events::ttcn3_doubt, "there was no link between the suite and a program to cut");
  const std::string_view name = trimmed(std::string_view{action}.substr(verb.size()));
  if (name.empty()) return set_links(*usual, "action", verb == events::link_up, t);
  bool found = false;
  for (DeviceId id = 0; id < scenario_.devices.size(); ++id) {
    const Device& device = scenario_.devices[id];
    if ((device.name != name && declared_name(device) != name) || !is_worth_cutting(scenario_, id))
      continue;
    found = true;
    set_link(id, "action", verb == events::link_up, t);
  }
  if (!found)
    note(events::ttcn3_broken,
         fmt::format(
             "the action '{}' names no device whose 'link' is between the suite and a program",
             action));
}

void TitanRun::set_links(DeviceId device, const std::string& cause, bool up, Duration due) {
  for (const DeviceId member : members_of(scenario_.devices, device))
    set_link(member, cause, up, due);
}

// The event has the time when the change was due, since it holds for all that the suite sent after.
void TitanRun::set_link(DeviceId device, const std::string& cause, bool up, Duration due) {
  std::set<std::string>& causes = down_[device];
  const bool was_up = causes.empty();
  if (up)
    causes.erase(cause);
  else
    causes.insert(cause);
  if (causes.empty() == was_up) return;
  testbed_->set_link(device, up);
  if (up && just_cut_.contains(device))
    note(events::ttcn3_doubt, "an outage was over before the link could be cut");
  if (!up) just_cut_.insert(device);
  history_.push_back({.t = std::max(due, Duration::zero()),
                      .device = scenario_.devices[device].name,
                      .kind = std::string{up ? events::link_up : events::link_down},
                      .fields = {Field::text("cause", cause)}});
}

bool TitanRun::follow() {
  read_logs();
  const std::optional<DeviceId> device = device_to_cut(scenario_);
  if (trial_.outage && device && started_ && !verdict_) {
    const Duration begin = *started_ + trial_.outage->after;
    const Duration end = begin + trial_.outage->length;
    if (now() >= begin && !std::exchange(cut_, true)) set_links(*device, "outages", false, begin);
    if (cut_ && now() >= end) set_links(*device, "outages", true, end);
  }
  return !broken_ && now() < scenario_.ttcn3->time_limit;
}

void TitanRun::note_ending(const CommandEnding& ending) {
  const std::string output = ending.output.empty() ? "" : "; its last lines: " + ending.output;
  if (broken_) return;
  if (!ending.crash.empty())
    note(events::ttcn3_broken, "the system died: " + ending.crash);
  else if (ending.how.empty())
    note(events::ttcn3_broken, fmt::format("the testcase did not end within its 'time-limit' of {}",
                                           format_duration(scenario_.ttcn3->time_limit)));
  else if (!verdict_ || ending.how != "exited with status 0")
    note(events::ttcn3_broken, fmt::format("the suite {}{}{}", ending.how,
                                           verdict_ ? "" : " before its verdict", output));
  // A failure needs no outage to be one.
  if (trial_.outage && !cut_ && verdict_ != "fail")
    note(events::ttcn3_doubt, "the testcase ended before its outage began");
  if (ending.lag > max_lag(scenario_.programs, 1))
    note(events::ttcn3_doubt, fmt::format("the network fell {} behind, which is over 'max-lag'",
                                          format_duration(ending.lag)));
  if (ending.dropped > 0)
    note(events::ttcn3_doubt, "the harness lost " + counted(ending.dropped, "packet"));
}

History TitanRun::finish(const CommandEnding& ending, const std::filesystem::path& kept) {
  read_logs();
  note_ending(ending);
  for (const auto& [device, causes] : down_)
    if (!causes.empty()) testbed_->set_link(device, true);

  const Ttcn3Suite& suite = *scenario_.ttcn3;
  for (const auto& [component, log] : logs_) {
    const std::string name = component == "single" ? "mtc" : component;
    write_file_atomically(kept / log_name(name), testbed_ ? testbed_->mask(log.text) : log.text);
    for (Event& event : titan_events(log.text, name)) {
      for (Field& field : event.fields)
        if (testbed_ && (field.name == "message" || field.name == "text"))
          field.value = testbed_->mask(field.value);
      event.t = std::max(event.t - origin_, Duration::zero());
      if (suite.device) event.device = scenario_.devices[*suite.device].name;
      history_.push_back(std::move(event));
    }
  }
  remove_logs();
  std::ranges::stable_sort(history_, {}, &Event::t);

  const Duration end = std::max(now(), history_.empty() ? Duration{} : history_.back().t);
  for (const std::string& item : suite.coverage.empty() ? std::vector{trial_.testcase.id}
                                                        : objects_covered(history_, suite.coverage))
    history_.push_back({end, {}, std::string{events::ttcn3_covered}, {Field::text("item", item)}});
  history_.push_back({.t = end, .kind = std::string{events::end}});
  return std::move(history_);
}

}  // namespace notspot
