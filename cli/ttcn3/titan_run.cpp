#include "cli/ttcn3/titan_run.h"

#include <fmt/core.h>

#include <algorithm>
#include <fstream>
#include <sstream>

#include "emulator/programs/limits.h"
#include "history/testcase_events.h"
#include "history/titan_log.h"
#include "model/files.h"
#include "model/text.h"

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
  std::string config;
  std::istringstream lines{given};
  bool kept = true;
  for (std::string line; std::getline(lines, line);) {
    std::string bare = line;
    std::erase_if(bare, [](char c) { return c == ' ' || c == '\t'; });
    if (bare.size() > 2 && bare[0] == '[' && std::isupper(static_cast<unsigned char>(bare[1])))
      kept = !bare.starts_with("[EXECUTE]") && !bare.starts_with("[LOGGING]") &&
             !bare.starts_with("[MAIN_CONTROLLER]");
    config += (kept ? line : "") + "\n";  // Titan's messages keep their line numbers.
  }
  config += "[MODULE_PARAMETERS]\n";
  for (const auto& [name, value] : suite.parameters)
    config += fmt::format("{} := {};\n", name, value);
  return fmt::format("{}{}[EXECUTE]\n{}.{}\n", config, titan_logging, testcase.module,
                     testcase.name);
}

TitanRun::TitanRun(const Scenario& scenario, const TestcaseTrial& trial,
                   std::filesystem::path folder, Testbed* testbed)
    : scenario_{scenario},
      trial_{trial},
      folder_{std::move(folder)},
      testbed_{testbed},
      origin_{std::chrono::floor<Duration>(std::chrono::system_clock::now().time_since_epoch())} {}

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
  History news;
  for (const auto& entry : std::filesystem::directory_iterator{folder_}) {
    const std::string component = component_of(entry.path());
    if (component.empty() || log_bytes_ > titan_log_limit) continue;
    Log& log = logs_[component];
    const std::size_t before = log.text.size();
    const std::size_t size = entry.file_size();
    if (size <= before) continue;
    log_bytes_ += size - before;
    if (log_bytes_ > titan_log_limit)
      return note(events::ttcn3_broken,
                  fmt::format("Titan's log is over the limit of {} MiB", titan_log_limit >> 20));
    log.text.resize(size);
    std::ifstream file{entry.path(), std::ios::binary};
    file.seekg(static_cast<std::streamoff>(before));
    file.read(&log.text[before], static_cast<std::streamsize>(size - before));
    const std::size_t whole = log.text.rfind('\n') + 1;
    const auto lines = std::string_view{log.text}.substr(log.followed, whole - log.followed);
    log.followed = whole;
    std::ranges::move(titan_events(lines, component), std::back_inserter(news));
  }
  std::ranges::stable_sort(news, {}, &Event::t);
  for (const Event& event : news) {
    if (event.kind == events::ttcn3_start) started_ = event.t - origin_;
    if (event.kind == events::ttcn3_finish) finished_ = true;
    if (event.kind == events::ttcn3_action) obey(std::string{event.field("text").value_or("")});
  }
}

void TitanRun::obey(std::string action) {
  std::erase(action, '"');
  const std::string verb = action.substr(0, action.find(' '));
  if (verb != events::link_down && verb != events::link_up) return;
  if (!testbed_)
    return note(events::ttcn3_doubt, "no device has 'programs', so there was no link to cut");
  const std::string_view name = trimmed(std::string_view{action}.substr(verb.size()));
  const std::vector<Device>& devices = scenario_.devices;
  const DeviceId device = name.empty()
                              ? device_to_cut(scenario_).value_or(devices.size())
                              : std::ranges::find(devices, name, &Device::name) - devices.begin();
  if (device == devices.size() || !devices[device].link)
    return note(events::ttcn3_broken,
                fmt::format("the action '{}' names no device that has a 'link'", action));
  set_link(device, "action", verb == events::link_up);
}

void TitanRun::set_link(DeviceId device, const std::string& cause, bool up) {
  std::set<std::string>& causes = down_[device];
  const bool was_up = causes.empty();
  if (up)
    causes.erase(cause);
  else
    causes.insert(cause);
  if (causes.empty() == was_up) return;
  testbed_->set_link(device, up);
  add({.device = scenario_.devices[device].name,
       .kind = std::string{up ? events::link_up : events::link_down},
       .fields = {Field::text("cause", cause)}});
}

bool TitanRun::follow() {
  read_logs();
  const std::optional<TestcaseOutage>& outage = trial_.outage;
  const std::optional<DeviceId> device = device_to_cut(scenario_);
  if (outage && device && started_ && !cut_ && !finished_ && now() >= *started_ + outage->after) {
    cut_ = now();
    set_link(*device, "outages", false);
  }
  if (outage && device && cut_ && now() >= *cut_ + outage->length)
    set_link(*device, "outages", true);
  return !broken_ && now() < scenario_.ttcn3->time_limit;
}

void TitanRun::note_ending(const CommandEnding& ending) {
  const std::string output = ending.output.empty() ? "" : "; its last lines: " + ending.output;
  if (broken_) return;
  if (!ending.crash.empty())
    note(events::ttcn3_broken, "the system crashed: " + ending.crash);
  else if (ending.how.empty())
    note(events::ttcn3_broken, fmt::format("the testcase did not end within its 'time-limit' of {}",
                                           format_duration(scenario_.ttcn3->time_limit)));
  else if (!finished_ || ending.how != "exited with status 0")
    note(events::ttcn3_broken, fmt::format("the suite {}{}{}", ending.how,
                                           finished_ ? "" : " before its verdict", output));
  if (trial_.outage && !cut_)
    note(events::ttcn3_doubt, "the testcase ended before its outage began");
  if (ending.lag > max_lag(scenario_.programs, 1))
    note(events::ttcn3_doubt, fmt::format("the network fell {} behind, which is over 'max-lag'",
                                          format_duration(ending.lag)));
}

History TitanRun::finish(const CommandEnding& ending, const std::filesystem::path& kept) {
  read_logs();
  note_ending(ending);
  for (const auto& [device, causes] : down_)
    if (!causes.empty()) testbed_->set_link(device, true);

  const Ttcn3Suite& suite = *scenario_.ttcn3;
  for (const auto& [component, log] : logs_) {
    const std::string name = component == "single" ? "mtc" : component;
    write_file_atomically(kept / log_name(name), log.text);
    for (Event& event : titan_events(log.text, name)) {
      event.t = std::max(event.t - origin_, Duration::zero());
      if (suite.device) event.device = scenario_.devices[*suite.device].name;
      history_.push_back(std::move(event));
    }
  }
  for (const auto& entry : std::filesystem::directory_iterator{folder_})
    if (!component_of(entry.path()).empty()) std::filesystem::remove(entry.path());
  std::ranges::stable_sort(history_, {}, &Event::t);

  const Duration end = std::max(now(), history_.empty() ? Duration{} : history_.back().t);
  for (const std::string& item : suite.coverage.empty() ? std::vector{trial_.testcase.id}
                                                        : objects_covered(history_, suite.coverage))
    history_.push_back({end, {}, std::string{events::ttcn3_covered}, {Field::text("item", item)}});
  history_.push_back({.t = end, .kind = std::string{events::end}});
  return std::move(history_);
}

}  // namespace notspot
