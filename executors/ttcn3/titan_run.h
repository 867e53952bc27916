// One run of one testcase: its configuration, its log as it grows, and the outages during it.
#pragma once

#include <chrono>
#include <filesystem>
#include <map>
#include <set>
#include <string>

#include "emulator/programs/testbed.h"
#include "model/ttcn3.h"

namespace notspot {

inline constexpr const char* titan_config_file = "notspot-suite.cfg";

// `given` is the text of the user's configuration. Its sections on what to run and how to log are
// left out.
std::string titan_config(const Ttcn3Suite& suite, const std::string& given,
                         const Testcase& testcase);

class TitanRun {
 public:
  // Titan is about to start in `folder`. Without a testbed there is no link to cut.
  TitanRun(const Scenario& scenario, const TestcaseTrial& trial, std::filesystem::path folder,
           Testbed* testbed);

  // Reads on in the log, and cuts and restores links. False once the run should be stopped.
  bool follow();
  // An event that happens now.
  void add(Event event);

  // Restores every link, and moves Titan's logs to `kept`.
  History finish(const CommandEnding& ending, const std::filesystem::path& kept);

 private:
  Duration now() const;
  void note(std::string_view kind, const std::string& text);
  void read_logs();
  void remove_logs() const;
  void obey(std::string action, Duration t);
  void set_link(DeviceId device, const std::string& cause, bool up, Duration due);
  // Of its whole fleet, if it is in one.
  void set_links(DeviceId device, const std::string& cause, bool up, Duration due);
  void note_ending(const CommandEnding& ending);

  const Scenario& scenario_;
  TestcaseTrial trial_;
  std::filesystem::path folder_;
  Testbed* testbed_;
  Duration origin_;  // Since 1970, as Titan counts.
  std::chrono::steady_clock::time_point began_ = std::chrono::steady_clock::now();
  struct Log {
    std::string text;
    std::size_t followed = 0;
  };
  std::map<std::string, Log> logs_;  // By component.
  std::size_t log_bytes_ = 0;
  std::optional<Duration> started_;
  std::optional<std::string> verdict_;  // Titan's.
  bool cut_ = false;                    // Whether the trial's outage has begun.
  bool broken_ = false;
  std::map<DeviceId, std::set<std::string>> down_;  // With the causes.
  std::set<DeviceId> just_cut_;                     // Since the logs were last read.
  History history_;
};

}  // namespace notspot
