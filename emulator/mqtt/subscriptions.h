// Which clients want which topics.
#pragma once

#include <algorithm>
#include <map>
#include <string>
#include <unordered_map>

#include "emulator/mqtt/packet.h"

namespace notspot::mqtt {

inline bool has_wildcard(std::string_view filter) {
  return filter.find_first_of("+#") != std::string_view::npos;
}

// Each device of a fleet has filters of its own, so those with no wildcard are looked up.
class Subscriptions {
 public:
  using QosOfClient = std::map<std::string, int>;

  void add(const std::string& client, const Subscription& wanted) {
    (has_wildcard(wanted.filter) ? wild_ : exact_)[wanted.filter][client] = wanted.qos;
  }

  void remove(const std::string& client) {
    for (auto* filters : {&exact_, &wild_})
      for (auto& [filter, clients] : *filters) clients.erase(client);
  }

  // Each client once, with the highest QoS among its filters that match.
  QosOfClient of(const std::string& topic) const {
    const auto exact = exact_.find(topic);
    QosOfClient found = exact == exact_.end() ? QosOfClient{} : exact->second;
    for (const auto& [filter, clients] : wild_) {
      if (!topic_matches(filter, topic)) continue;
      for (const auto& [client, qos] : clients) {
        int& highest = found[client];
        highest = std::max(highest, qos);
      }
    }
    return found;
  }

 private:
  // No result depends on the order of these.
  std::unordered_map<std::string, QosOfClient> exact_;
  std::unordered_map<std::string, QosOfClient> wild_;
};

}  // namespace notspot::mqtt
