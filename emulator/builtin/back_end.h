// A subscriber on a wired device. It follows which devices are online, and may keep their uploads.
#pragma once

#include <map>
#include <vector>

#include "emulator/mqtt/client.h"
#include "emulator/recorder.h"

namespace notspot::builtin {

class BackEnd {
 public:
  struct Setup {
    std::string name;
    DeviceId broker = 0;
    bool keeps_uploads = false;
  };

  BackEnd(const Setup& setup, Transport& transport, Recorder recorder);

 private:
  void note_state(const mqtt::Message& message);
  void keep(const mqtt::Message& message);

  Recorder recorder_;
  std::map<std::string, std::string> state_of_device_;
  std::map<std::string, std::vector<bool>> serials_seen_;
  mqtt::Client client_;
};

}  // namespace notspot::builtin
