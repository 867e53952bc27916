// Logs the loss, delay and jitter of each device's link, by ns-3's FlowMonitor.
#pragma once

#include <ns3/ptr.h>

#include "history/event.h"
#include "model/scenario.h"

namespace ns3 {
class FlowMonitor;
class FlowProbe;
}  // namespace ns3

namespace notspot {

class Backbone;

class FlowLog {
 public:
  // It counts from t = 0, once every device is connected.
  FlowLog(const Scenario& scenario, Backbone& backbone, const EventSink& sink);
  ~FlowLog();
  FlowLog(const FlowLog&) = delete;
  FlowLog& operator=(const FlowLog&) = delete;

  // A packet that the first hop answered or swallowed is lost as well.
  void note_stopped(DeviceId device);
  void close();

 private:
  const Scenario& scenario_;
  const EventSink& sink_;
  ns3::Ptr<ns3::FlowMonitor> monitor_;
  ns3::Ptr<ns3::FlowProbe> probe_;
};

}  // namespace notspot
