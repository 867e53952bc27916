// Logs what a Wi-Fi radio draws, by ns-3's WifiRadioEnergyModel.
#pragma once

#include <ns3/ptr.h>

#include "emulator/clock.h"
#include "emulator/recorder.h"

namespace ns3 {
class NetDevice;
class WifiRadioEnergyModel;
}  // namespace ns3

namespace notspot {

class EnergyMeter {
 public:
  // It counts from t = 0.
  EnergyMeter(const ns3::Ptr<ns3::NetDevice>& radio, Recorder recorder);
  ~EnergyMeter();
  EnergyMeter(const EnergyMeter&) = delete;
  EnergyMeter& operator=(const EnergyMeter&) = delete;

  void close();

 private:
  void read();

  ns3::Ptr<ns3::WifiRadioEnergyModel> model_;
  Recorder recorder_;
  Timer timer_;
  double joules_ = 0;  // At the last reading.
  Duration read_at_ = Duration::min();
};

}  // namespace notspot
