// TTCN-3 modules, which take the place of a scenario's process.
#pragma once

#include <optional>
#include <string>
#include <vector>
#include "model/written_suite.h"

namespace notspot {

struct Testcase {
  std::string id;  // Its name, after its module's where another testcase has the same.
  std::string module;
  std::string name;
  Tree tree;  // A <tc>.
};

// Covered by a run that sends and receives such messages. Both are RE2, and one may be empty.
struct CoverageObject {
  std::string name;
  std::string send;
  std::string receive;
};

// Counted from the start of a testcase.
struct TestcaseOutage {
  Duration after{};
  Duration length{};
  bool operator==(const TestcaseOutage&) const = default;
};

struct Ttcn3Suite {
  // All three are relative to the scenario.
  std::vector<Located<std::string>> modules;
  std::vector<Located<std::string>> sources;
  std::optional<Located<std::string>> config;
  std::vector<std::string> flags;
  NamedTexts parameters;
  std::optional<bool> parallel;
  std::optional<DeviceId> device;  // None where no device has programs: it runs on this machine.
  Duration time_limit = std::chrono::minutes{1};
  std::vector<CoverageObject> coverage;
  std::vector<std::optional<TestcaseOutage>> outages{std::nullopt};
  Location where;

  std::vector<Testcase> testcases;  // Empty until the modules have been read.
};

// What one trial of a suite does.
struct TestcaseTrial {
  const Testcase& testcase;
  std::optional<TestcaseOutage> outage;
};

// Such a testcase has no trial.
bool needs_arguments(const Testcase& testcase);

// Each testcase in order, with each outage in order.
std::vector<Trial> trials_of(const Ttcn3Suite& suite);
TestcaseTrial testcase_of(const Ttcn3Suite& suite, const Trial& trial);

// What 100% takes: the coverage objects, or else a run of each testcase.
std::vector<std::string> coverage_items(const Ttcn3Suite& suite);

// Whether cutting its link would part the suite from a program.
bool is_worth_cutting(const Scenario& scenario, DeviceId device);
// The device whose link the suite's `outages` cut: its own, or else the first that is worth it.
std::optional<DeviceId> device_to_cut(const Scenario& scenario);

}  // namespace notspot
