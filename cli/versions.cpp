#include "cli/versions.h"

#include <fmt/core.h>
#include <link.h>

#include <cstring>
#include <span>

#include "base/system/ns3_version.h"
#include "base/version.h"

namespace notspot {
namespace {

// The program itself comes first.
int note_build(dl_phdr_info* program, std::size_t /*size*/, void* found) {
  const auto padded = [](std::size_t size) { return (size + 3) / 4 * 4; };
  for (const ElfW(Phdr) & segment : std::span{program->dlpi_phdr, program->dlpi_phnum}) {
    if (segment.p_type != PT_NOTE) continue;
    // NOLINTNEXTLINE(performance-no-int-to-ptr): the loader gives addresses as numbers.
    const auto* bytes = reinterpret_cast<const std::uint8_t*>(program->dlpi_addr + segment.p_vaddr);
    for (std::size_t at = 0; at + sizeof(ElfW(Nhdr)) <= segment.p_memsz;) {
      ElfW(Nhdr) note{};
      std::memcpy(&note, bytes + at, sizeof note);
      at += sizeof note + padded(note.n_namesz);
      if (note.n_type == NT_GNU_BUILD_ID)
        for (const std::uint8_t byte : std::span{bytes + at, std::min(note.n_descsz, 8U)})
          *static_cast<std::string*>(found) += fmt::format("{:02x}", byte);
      at += padded(note.n_descsz);
    }
  }
  return 1;
}

}  // namespace

Versions program_versions() {
  return {{"notspot", std::string{version()}}, {"ns-3", loaded_ns3_version()}};
}

std::string build_identifier() {
  std::string identifier;
  dl_iterate_phdr(note_build, &identifier);
  return identifier;
}

}  // namespace notspot
