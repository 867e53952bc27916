// One kind of link.
#pragma once

#include <memory>

#include "emulator/recorder.h"
#include "model/device.h"
#include "model/process.h"

namespace notspot {

class Backbone;

class LinkDriver {
 public:
  virtual ~LinkDriver() = default;

  // Joins the device's node to the hub, and tells the backbone the way to it.
  virtual void attach(DeviceId device, const Link& link, const Recorder& recorder) = 0;
  virtual void set_up(DeviceId device, bool up) = 0;
  // Logs what it has left to log, as the run ends.
  virtual void finish() {}
};

std::unique_ptr<LinkDriver> make_plain_driver(Backbone& backbone);
std::unique_ptr<LinkDriver> make_wifi_driver(Backbone& backbone);
std::unique_ptr<LinkDriver> make_lte_driver(Backbone& backbone);
std::unique_ptr<LinkDriver> make_lr_wpan_driver(Backbone& backbone);

}  // namespace notspot
