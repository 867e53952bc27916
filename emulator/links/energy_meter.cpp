#include "emulator/links/energy_meter.h"

#include <fmt/core.h>
#include <ns3/wifi-net-device.h>
#include <ns3/wifi-phy.h>
#include <ns3/wifi-radio-energy-model.h>

#include <limits>

#include "emulator/links/ns3_versions.h"
#include "history/program_events.h"
#include "model/property.h"

namespace notspot {
namespace {

constexpr double volts = 3;
constexpr std::chrono::seconds reading_period{10};

// It never runs out. With each frame, the model leaves a cancelled event at the time when it would,
// so it claims only what lasts from one reading to the next.
class EndlessBattery : public ns3_energy::EnergySource {
 public:
  double GetSupplyVoltage() const override { return volts; }
  double GetInitialEnergy() const override { return std::numeric_limits<double>::max(); }
  double GetRemainingEnergy() override { return 50; }
  double GetEnergyFraction() override { return 1; }
  void UpdateEnergySource() override {}
};

}  // namespace

EnergyMeter::EnergyMeter(const ns3::Ptr<ns3::NetDevice>& radio, Recorder recorder)
    : model_{ns3::CreateObject<ns3::WifiRadioEnergyModel>()}, recorder_{std::move(recorder)} {
  model_->SetEnergySource(ns3::CreateObject<EndlessBattery>());
  radio->GetObject<ns3::WifiNetDevice>()->GetPhy()->RegisterListener(model_->GetPhyListener());
  // A station that loses its beacons switches off for no time, and the model would stay off.
  model_->GetPhyListener()->SetChangeStateCallback(
      ns3::Callback<void, int>{[model = ns3::PeekPointer(model_)](int state) {
        const bool off = state == static_cast<int>(WifiPhyState::OFF);
        model->ChangeState(off ? static_cast<int>(WifiPhyState::IDLE) : state);
      }});
  radio->AggregateObject(model_);  // The radio keeps a bare pointer to its listener.
  timer_.start({}, [this] { read(); });
}

EnergyMeter::~EnergyMeter() = default;

// Real programs move t = 0 while they start, so it is looked for afresh each time.
void EnergyMeter::read() {
  const Duration now = simulated_now();
  const Duration pause = now < Duration::zero()
                             ? std::min<Duration>(-now, std::chrono::milliseconds{100})
                             : reading_period - now % reading_period;
  timer_.start(pause, [this] { read(); });
  model_->ChangeState(static_cast<int>(model_->GetCurrentState()));
  const double before = std::exchange(joules_, model_->GetTotalEnergyConsumption());
  const Duration since = std::exchange(read_at_, now);
  if (since < Duration::zero() || since >= now) return;
  const double idle = volts * model_->GetIdleCurrentA() * to_seconds(now - since);
  const auto in_joules = [](std::string_view name, double joules) {
    return Field::json(name, fmt::format("{:.6f}", std::max(0.0, joules)));
  };
  recorder_.record(events::radio_energy, {in_joules("joules", joules_ - before),
                                          in_joules("active", joules_ - before - idle)});
}

void EnergyMeter::close() {
  read();
  timer_.cancel();
  recorder_.record(events::logged, {Field::text("kind", events::radio_energy)});
}

}  // namespace notspot
