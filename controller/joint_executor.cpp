#include "controller/joint_executor.h"

#include <algorithm>
#include <typeinfo>
#include <utility>

#include "results/parts.h"

namespace notspot {
namespace {

class JointExecutor final : public Executor {
 public:
  explicit JointExecutor(std::vector<Executor*> parts) : parts_{std::move(parts)} {}

  void prepare(const std::filesystem::path& results) override {
    for (std::size_t part = 0; part < parts_.size(); ++part) {
      create_directories(results / part_path(part));
      parts_[part]->prepare(results / part_path(part));
    }
  }

  // What one kind of executor leaves in the process is not meant for the workers of another.
  void warm_up() override {
    Executor& first = *parts_.front();
    if (std::ranges::all_of(parts_, [&](Executor* part) { return typeid(*part) == typeid(first); }))
      for (Executor* part : parts_) part->warm_up();
  }

  void execute(const Execution& execution, const EventSink& sink) override {
    parts_[execution.trial.scenario]->execute(execution, sink);
  }
  Duration time_limit(const Trial& trial) const override {
    return parts_[trial.scenario]->time_limit(trial);
  }
  Duration expected_time(const Trial& trial) const override {
    return parts_[trial.scenario]->expected_time(trial);
  }

  Crowding crowding() const override {
    Crowding all = parts_.front()->crowding();
    for (const Executor* part : parts_) {
      all.runs_per_core = std::min(all.runs_per_core, part->crowding().runs_per_core);
      all.between_starts = std::max(all.between_starts, part->crowding().between_starts);
    }
    return all;
  }

  ExecutorTraits traits() const override {
    ExecutorTraits all{.quick = true};
    for (const Executor* part : parts_) {
      const ExecutorTraits own = part->traits();
      all.repeats = std::max(all.repeats, own.repeats);
      all.can_be_shrunk &= own.can_be_shrunk;
      all.quick &= own.quick;
      all.on_wall_clock |= own.on_wall_clock;
      all.isolated &= own.isolated;
    }
    return all;
  }

 private:
  std::vector<Executor*> parts_;
};

}  // namespace

std::unique_ptr<Executor> joint_executor(std::vector<Executor*> by_scenario) {
  return std::make_unique<JointExecutor>(std::move(by_scenario));
}

}  // namespace notspot
