// Lets an LTE cell doze. ns-3 works through a thousand subframes a second, even empty ones.
#pragma once

#include <ns3/lte-enb-net-device.h>
#include <ns3/lte-phy.h>

#include <vector>

namespace notspot {

class Modem;

// While nothing is sent and every modem is settled, each subframe is followed by a pause, as with
// the discontinuous reception of a real modem. What comes in a pause waits for its end.
class SubframeClock {
 public:
  // Before the simulator has run.
  explicit SubframeClock(const ns3::Ptr<ns3::LteEnbNetDevice>& base_station);

  // A further mast, between which and the others modems move.
  void add(const ns3::LteEnbNetDevice& base_station);
  void add(const Modem& modem);
  void wake();

 private:
  void tick();

  std::vector<ns3::Ptr<ns3::LtePhy>> radios_;
  std::vector<const Modem*> modems_;
  int subframes_awake_ = 0;  // Still to come.
};

}  // namespace notspot
