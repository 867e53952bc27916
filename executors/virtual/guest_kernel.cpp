#include "executors/virtual/guest_kernel.h"

#include <fmt/core.h>
#include <unistd.h>

#include <cstdlib>
#include <cstring>
#include <stdexcept>
#include <vector>

#include "base/text/text.h"

// CMake defines it in a user's own program, which may lie anywhere. See cmake/guest_place.cpp.
extern "C" __attribute__((weak)) const char* notspot_guest_kernel_place();

namespace notspot {

std::filesystem::path find_guest_kernel() {
  namespace fs = std::filesystem;
  if (const char* named = std::getenv("NOTSPOT_GUEST_KERNEL"); named && *named) {
    if (access(named, X_OK) == 0) return fs::absolute(named);
    throw std::runtime_error{
        fmt::format("NOTSPOT_GUEST_KERNEL names '{}', which cannot be run: {}\n  hint: mend it, "
                    "or run in real time, with 'clock: real'",
                    printable(named), std::strerror(errno))};
  }
  std::error_code unknown;
  const fs::path beside = fs::read_symlink("/proc/self/exe", unknown).parent_path();
  std::vector<fs::path> places{beside / "guest/linux", beside / "../lib/notspot/guest/linux"};
  if (notspot_guest_kernel_place) places.emplace_back(notspot_guest_kernel_place());
  places.emplace_back("/usr/lib/notspot/guest/linux");
  for (const fs::path& place : places)
    if (place.is_absolute() && access(place.c_str(), X_OK) == 0) return place;
  throw std::runtime_error{
      "'clock: virtual' needs the guest kernel, which is not installed\n  hint: build it in the "
      "checkout with './dev guest', or run in real time, with 'clock: real'"};
}

}  // namespace notspot
