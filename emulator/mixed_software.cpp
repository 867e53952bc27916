#include "emulator/mixed_software.h"

namespace notspot {
namespace {

class MixedSoftware : public Software {
 public:
  MixedSoftware(std::unique_ptr<Software> programs,
                std::function<std::unique_ptr<Software>()> make_built_in)
      : programs_{std::move(programs)}, make_built_in_{std::move(make_built_in)} {}

  void get_ready(Simulation& simulation) override {
    programs_->get_ready(simulation);
    built_in_ = make_built_in_();
  }

  void run(Simulation& simulation, const Schedule& schedule) override {
    programs_->run(simulation, schedule);
  }

  void begin() override {
    programs_->begin();
    built_in_->begin();
  }

  void step_begins(const Step& step, DeviceId device) override {
    programs_->step_begins(step, device);
  }

  void restart(const Restart& restart) override {
    (restart.programs.empty() ? built_in_ : programs_)->restart(restart);
  }

  void rearrange(const Step& step) override { programs_->rearrange(step); }
  void step_clock(Duration by) override { programs_->step_clock(by); }

  void finish() override {
    built_in_->finish();
    programs_->finish();
  }

 private:
  std::unique_ptr<Software> programs_;
  std::function<std::unique_ptr<Software>()> make_built_in_;
  std::unique_ptr<Software> built_in_;
};

}  // namespace

std::unique_ptr<Software> make_mixed_software(
    std::unique_ptr<Software> programs, std::function<std::unique_ptr<Software>()> make_built_in) {
  return std::make_unique<MixedSoftware>(std::move(programs), std::move(make_built_in));
}

}  // namespace notspot
