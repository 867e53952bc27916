#include "model/ttcn3.h"

#include <algorithm>

#include "base/lists.h"

namespace notspot {
namespace {

std::string name_under(const Testcase& testcase, const std::optional<TestcaseOutage>& outage) {
  if (!outage) return testcase.id;
  const std::string name = testcase.id + "@" + duration_token(outage->length);
  return outage->after == Duration::zero() ? name
                                           : name + "-after-" + duration_token(outage->after);
}

class WrittenInTtcn3 final : public WrittenSuite {
 public:
  explicit WrittenInTtcn3(std::shared_ptr<const Ttcn3Suite> suite) : suite_{std::move(suite)} {}

  std::vector<Trial> trials() const override { return trials_of(*suite_); }
  std::vector<std::string> coverage_items() const override {
    return notspot::coverage_items(*suite_);
  }

  Tree tree_of(const Trial& trial) const override {
    const TestcaseTrial planned = testcase_of(*suite_, trial);
    Tree tree = planned.testcase.tree;
    tree.children.front().text = trial.name;
    tree.add("test", trial.test.id);
    if (planned.outage) {
      Tree& variation = tree.add("variation");
      variation.add("outage", format_seconds(planned.outage->length));
      variation.add("after", format_seconds(planned.outage->after));
    }
    return tree;
  }

 private:
  std::shared_ptr<const Ttcn3Suite> suite_;
};

}  // namespace

std::shared_ptr<const WrittenSuite> written_suite_of(const Scenario& scenario) {
  return scenario.ttcn3 ? std::make_shared<WrittenInTtcn3>(scenario.ttcn3) : nullptr;
}

bool needs_arguments(const Testcase& testcase) {
  return std::ranges::any_of(testcase.tree.children, [](const Tree& child) {
    return child.label == "parameter" && child.text.find(":=") == std::string::npos;
  });
}

std::vector<Trial> trials_of(const Ttcn3Suite& suite) {
  std::vector<Trial> trials;
  for (const Testcase& testcase : suite.testcases) {
    if (needs_arguments(testcase)) continue;
    for (const std::optional<TestcaseOutage>& outage : suite.outages)
      trials.push_back({.name = name_under(testcase, outage), .test = {.id = testcase.id}});
  }
  return trials;
}

TestcaseTrial testcase_of(const Ttcn3Suite& suite, const Trial& trial) {
  const auto testcase = std::ranges::find(suite.testcases, trial.test.id, &Testcase::id);
  if (testcase != suite.testcases.end())
    for (const std::optional<TestcaseOutage>& outage : suite.outages)
      if (name_under(*testcase, outage) == trial.name) return {*testcase, outage};
  throw std::logic_error{"the suite has no trial " + trial.name};
}

std::vector<std::string> coverage_items(const Ttcn3Suite& suite) {
  if (suite.coverage.empty()) return mapped(suite.testcases, &Testcase::id);
  return mapped(suite.coverage, &CoverageObject::name);
}

bool is_worth_cutting(const Scenario& scenario, DeviceId device) {
  const std::optional<DeviceId> own = scenario.ttcn3->device;
  if (!own || !scenario.devices[device].link) return false;
  for (DeviceId id = 0; id < scenario.devices.size(); ++id)
    if (id != own && !scenario.devices[id].deployment.programs.empty() &&
        (device == own || device == id))
      return true;
  return false;
}

std::optional<DeviceId> device_to_cut(const Scenario& scenario) {
  const std::optional<DeviceId> own = scenario.ttcn3->device;
  if (own && is_worth_cutting(scenario, *own)) return own;
  for (DeviceId id = 0; id < scenario.devices.size(); ++id)
    if (is_worth_cutting(scenario, id)) return id;
  return std::nullopt;
}

void require_process(const Scenario& scenario) {
  if (scenario.ttcn3)
    throw InputError{scenario.ttcn3->where,
                     "this command needs a 'process', and the scenario has TTCN-3 modules instead",
                     "run, replay, log, batch and compare take such a scenario"};
}

}  // namespace notspot
