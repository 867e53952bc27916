// Which device each name leads to, and the two ways in which programs learn it.
#pragma once

#include <map>
#include <string>

#include "emulator/network.h"

namespace notspot {

class NameService {
 public:
  // With `names: dns`, it answers at the hub from now on.
  explicit NameService(Network& network);
  NameService(const NameService&) = delete;
  NameService& operator=(const NameService&) = delete;

  void move(const MovedName& moved);
  // The text of a device's /etc/hosts. Beside a resolver, it has only the device's own names.
  std::string hosts_file_of(DeviceId device) const;

 private:
  std::uint32_t address_of(DeviceId device) const;

  Network& network_;
  std::vector<MovedName> records_;              // In the scenario's order.
  std::map<std::string, std::size_t> by_name_;  // Of the first record with each canonical name.
};

}  // namespace notspot
