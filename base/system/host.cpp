#include "base/system/host.h"

#include <fcntl.h>
#include <linux/magic.h>
#include <sys/file.h>
#include <sys/utsname.h>
#include <sys/vfs.h>

#include <algorithm>
#include <array>
#include <cstdint>

#include "base/system/descriptor.h"

namespace notspot {
namespace {

// <linux/magic.h> lacks these.
constexpr std::uint32_t zfs_magic = 0x2fc12fc1;
constexpr std::uint32_t bcachefs_magic = 0xca451a4e;

// Clusters have too many kinds to list, so any other kind counts as shared.
constexpr std::array<std::uint32_t, 11> local_file_systems{
    EXT4_SUPER_MAGIC,      XFS_SUPER_MAGIC, BTRFS_SUPER_MAGIC, F2FS_SUPER_MAGIC,  TMPFS_MAGIC,
    OVERLAYFS_SUPER_MAGIC, RAMFS_MAGIC,     MSDOS_SUPER_MAGIC, EXFAT_SUPER_MAGIC, zfs_magic,
    bcachefs_magic};

}  // namespace

std::string host_name() {
  utsname system{};
  return uname(&system) == 0 ? system.nodename : "";
}

bool has_dependable_locks(const std::filesystem::path& folder) {
  const Descriptor opened{open(folder.c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC)};
  struct statfs system {};
  struct flock range {};
  // Neither question takes a lock, which might turn another process away.
  return opened && fstatfs(opened.get(), &system) == 0 &&
         std::ranges::count(local_file_systems, static_cast<std::uint32_t>(system.f_type)) > 0 &&
         flock(opened.get(), LOCK_UN) == 0 && fcntl(opened.get(), F_GETLK, &range) == 0;
}

}  // namespace notspot
