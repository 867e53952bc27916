// Campaigns with no emulator.
#pragma once

#include <functional>
#include <string>
#include <vector>

#include "controller/campaign.h"
#include "tests/support/places.h"
#include "tests/support/scenarios.h"

namespace notspot::testing {

// Stores one reading, which passes; or with `fail`, one more that was never made.
inline void emit_run(const Execution& execution, const EventSink& sink, bool fail = false) {
  using std::chrono::seconds;
  const Field value = Field::text("value", std::to_string(execution.seed));
  const Field source = Field::text("source", "device");
  sink({seconds{0}, "device", "step", {Field::text("name", "S")}});
  sink({seconds{1}, "device", "produced", {Field::text("id", "1"), value}});
  sink({seconds{2}, "cloud", "stored", {source, Field::text("id", "1"), value}});
  if (fail) sink({seconds{3}, "cloud", "stored", {source, Field::text("id", "2"), value}});
  sink({seconds{600}, "", "end", {}});
}

class FakeExecutor final : public Executor {
 public:
  using Behaviour = std::function<void(const Execution&, const EventSink&)>;

  explicit FakeExecutor(Behaviour behaviour, Duration limit = std::chrono::minutes{1})
      : behaviour_{std::move(behaviour)}, limit_{limit} {}

  void execute(const Execution& execution, const EventSink& sink) override {
    behaviour_(execution, sink);
  }
  Duration time_limit(const Trial& /*trial*/) const override { return limit_; }

 private:
  Behaviour behaviour_;
  Duration limit_;
};

inline FakeExecutor failing_only(const std::string& trial) {
  return FakeExecutor{[trial](const Execution& execution, const EventSink& sink) {
    emit_run(execution, sink, execution.trial.name == trial);
  }};
}

// Three test cases: T1 and T3 share a zone, and T2 has another.
class FakeCampaign {
 public:
  explicit FakeCampaign(const std::string& more_yaml = "")
      : scenario_{scenario_from(more_yaml + "\n" +
                                sketch("S->A*, A*->E, S->B*, B*->E, A*->C*, C*->E"))} {}

  CampaignResults run(Executor&& executor, const CampaignOptions& options = {}) const {
    const Process& process = scenario_.process;
    const std::vector<TestCase> tests{{"T1", path_of(process, "S A E")},
                                      {"T2", path_of(process, "S B E")},
                                      {"T3", path_of(process, "S A C E")}};
    Campaign campaign{scenario_, find_zones(process, 0.5), tests, options};
    return campaign.run(executor, folder());
  }

  const std::filesystem::path& folder() const { return folder_.path(); }

 private:
  Scenario scenario_;
  TempDir folder_;
};

// The names of the trials that ran: "T1 T2".
inline std::string plan_of(const CampaignResults& results) {
  std::string plan;
  for (const Record& record : results.records) plan += (plan.empty() ? "" : " ") + record.name;
  return plan;
}

}  // namespace notspot::testing
