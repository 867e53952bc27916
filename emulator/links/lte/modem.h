// A device's LTE modem, and what an outage does to it.
#pragma once

#include <ns3/lte-ue-net-device.h>

#include "emulator/clock.h"
#include "emulator/links/attenuation.h"
#include "emulator/recorder.h"

namespace notspot {

// In subframes: how often a modem sends the signal by which the mast measures the uplink.
inline constexpr int sounding_period = 160;

// The air, in each direction.
struct LteAir {
  ns3::Ptr<Attenuation> downlink = ns3::CreateObject<Attenuation>();
  ns3::Ptr<Attenuation> uplink = ns3::CreateObject<Attenuation>();
};

class Modem {
 public:
  Modem(const ns3::Ptr<ns3::LteUeNetDevice>& radio, LteAir air, Recorder recorder);

  ns3::LteUeNetDevice& radio() const { return *radio_; }
  // Dropped unless attached.
  void send(const ns3::Ptr<ns3::Packet>& packet) const;
  void set_up(bool up);

  bool attached() const { return attached_; }
  // Attached, and with no reason to doubt it.
  bool in_service() const { return up_ && settled(); }
  // For its events, where there are several.
  void name_station(const std::string& name) { station_ = name; }

  // Nothing about its attachment will change until its link does.
  bool settled() const;

 private:
  void set_attached(bool attached);
  void count_indication(bool in_sync, int count);
  void stop_doubting();
  void repeat_buffer_report() const;
  void attenuate() const;

  ns3::Ptr<ns3::LteUeNetDevice> radio_;
  LteAir air_;
  Recorder recorder_;
  std::string station_;
  bool up_ = true;
  bool attached_ = false;
  bool doubting_ = false;  // T310 is running.
  bool hushed_ = false;    // It is about to expire.
  Duration settled_from_ = Duration::min();
  Timer hush_;
  Timer downlink_return_;
};

}  // namespace notspot
