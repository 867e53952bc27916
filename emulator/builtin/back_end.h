// A client on a wired device. It follows which devices are online, and may keep their uploads.
#pragma once

#include <deque>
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
    std::vector<std::string> roster;
    Duration roll_call{};  // A device that has not been heard of by then is offline.
  };

  BackEnd(const Setup& setup, Transport& transport, Recorder recorder);

  // Held until the device has been online, since only then does the broker queue for it.
  void send_to(const std::string& device, mqtt::Message message);

 private:
  struct Member {
    std::string state;
    bool was_online = false;
    std::vector<mqtt::Message> held;
    std::vector<bool> serials_seen;
  };

  void note_state(const std::string& device, const std::string& state);
  void keep(const mqtt::Message& message);
  void send_queued();

  Recorder recorder_;
  std::map<std::string, Member> members_;
  std::deque<mqtt::Message> queued_;
  Timer roll_call_;
  mqtt::InFlight in_flight_;
  mqtt::Client client_;
};

}  // namespace notspot::builtin
