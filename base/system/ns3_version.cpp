#include "base/system/ns3_version.h"

#include <fmt/core.h>
#include <link.h>

#include <cstring>
#include <filesystem>

namespace notspot {
namespace {

// ns-3 tells its version only by its libraries' names: "libns3-core.so.37", "libns3.40-core.so".
int note_ns3_version(dl_phdr_info* library, std::size_t /*size*/, void* found) {
  const std::string name = std::filesystem::path{library->dlpi_name}.filename();
  if (!name.starts_with("libns3") || name.find("-core") == std::string::npos) return 0;
  const std::size_t digits = name.find_first_of("0123456789", std::strlen("libns3"));
  *static_cast<std::string*>(found) =
      digits == std::string::npos ? name : fmt::format("3.{}", std::stoi(name.substr(digits)));
  return 1;
}

}  // namespace

std::string loaded_ns3_version() {
  std::string found;
  dl_iterate_phdr(note_ns3_version, &found);
  return found;
}

}  // namespace notspot
