#pragma once

#include <algorithm>
#include <deque>

#include "emulator/mqtt/channel.h"

namespace notspot::mqtt {

// The messages of one session that were sent at QoS 1 and await their acknowledgement.
class InFlight {
 public:
  std::size_t size() const { return unacknowledged_.size(); }

  std::deque<Publish>& messages() { return unacknowledged_; }
  const std::deque<Publish>& messages() const { return unacknowledged_; }

  PacketId take_id() {
    do {
      ++last_id_;
    } while (last_id_ == 0 || find(last_id_) != unacknowledged_.end());
    return last_id_;
  }

  void send(Channel& channel, Message message) {
    if (message.qos == 0) return channel.send(Publish{std::move(message)});
    channel.send(unacknowledged_.emplace_back(Publish{std::move(message), take_id()}));
  }

  // On a new connection: in their first order, and under their first ids.
  void send_again(Channel& channel) {
    for (Publish& publish : unacknowledged_) {
      publish.duplicate = true;
      channel.send(publish);
    }
  }

  // Whether the id was awaited.
  bool acknowledge(PacketId id) {
    const auto found = find(id);
    if (found == unacknowledged_.end()) return false;
    unacknowledged_.erase(found);
    return true;
  }

 private:
  std::deque<Publish>::iterator find(PacketId id) {
    return std::find_if(unacknowledged_.begin(), unacknowledged_.end(),
                        [id](const Publish& publish) { return publish.id == id; });
  }

  std::deque<Publish> unacknowledged_;
  PacketId last_id_ = 0;
};

}  // namespace notspot::mqtt
