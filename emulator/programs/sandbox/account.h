// Who the programs of a device are.
#pragma once

#include <string>

namespace notspot {

struct DeviceAccount {
  std::string user;          // The name.
  std::string passwd_entry;  // As a line of /etc/passwd.
  std::string group_entry;   // As one of /etc/group.
};

// Of a user or a group. Root becomes nobody.
constexpr unsigned id_in_device(unsigned id) { return id == 0 ? 65534 : id; }

// Ours, as the host's name services know it. The first call asks them, so it must come from outside
// any sandbox. A user whom none knows is called "notspot".
const DeviceAccount& device_account();

// For a guest, which is told instead. Call it before device_account.
void assume_device_account(DeviceAccount account);

}  // namespace notspot
