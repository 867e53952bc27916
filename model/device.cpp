#include "model/device.h"

#include <numeric>

namespace notspot {

const std::string& declared_name(const Device& device) {
  return device.fleet ? device.fleet->name : device.name;
}

std::vector<std::size_t> members_of(const std::vector<Device>& devices, std::size_t device) {
  const std::optional<Fleet>& fleet = devices[device].fleet;
  std::vector<std::size_t> members(fleet ? fleet->count : 1);
  std::iota(members.begin(), members.end(), fleet ? fleet->first : device);
  return members;
}

}  // namespace notspot
