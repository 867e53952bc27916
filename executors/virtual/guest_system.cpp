#include "executors/virtual/guest_system.h"

#include <fcntl.h>
#include <fmt/core.h>
#include <grp.h>
#include <sched.h>
#include <sys/mount.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/sysmacros.h>

#include <linux/securebits.h>

#include <filesystem>

#include "emulator/programs/sandbox/account.h"

namespace notspot {
namespace {

constexpr unsigned host_descriptor_major = 60;  // See guest/patches.

void mount_new(const char* type, const char* folder, const std::string& options = {},
               unsigned long flags = 0) {
  mkdir(folder, 0755);
  succeeded(mount(type, folder, type, flags, options.c_str()), fmt::format("mount {}", folder));
}

}  // namespace

void mount_guest_system() {
  // Until now nothing is writable, and this is one folder that the host is sure to have.
  mount_new("tmpfs", "/proc", "size=100%");
  for (const char* layer : {"/proc/upper", "/proc/work"}) mkdir(layer, 0755);
  mount_new("overlay", "/proc/root", "lowerdir=/,upperdir=/proc/upper,workdir=/proc/work");
  // Unlike a plain chroot, this still allows user namespaces.
  succeeded(chdir("/proc/root"), "enter the new root");
  succeeded(mount(".", "/", nullptr, MS_MOVE, nullptr), "move the new root");
  succeeded(chroot("."), "take the new root");

  mount_new("proc", "/proc");
  mount_new("sysfs", "/sys");
  mount_new("devtmpfs", "/dev");
  mount_new("devpts", "/dev/pts", "ptmxmode=666");
  for (const char* folder : {"/dev/shm", "/run"}) mkdir(folder, 0755);
  std::filesystem::create_symlink("/proc/self/fd", "/dev/fd");
  int stream = 0;
  for (const char* name : {"/dev/stdin", "/dev/stdout", "/dev/stderr"})
    std::filesystem::create_symlink(fmt::format("/proc/self/fd/{}", stream++), name);
  // The kernel gives its first process no streams, and nothing else may get their numbers.
  const int nothing = succeeded(open("/dev/null", O_RDWR), "open /dev/null");
  for (stream = 0; stream < 3; ++stream) dup2(nothing, stream);
}

Descriptor open_host_descriptor(GuestDescriptor which) {
  constexpr const char* node = "/dev/host";
  succeeded(mknod(node, S_IFCHR | 0600, makedev(host_descriptor_major, which)), "make a device");
  Descriptor opened{open(node, O_RDWR | O_CLOEXEC), "this is not notspot's guest kernel"};
  unlink(node);
  return opened;
}

Descriptor open_host_folder(GuestDescriptor which, bool writable) {
  constexpr const char* place = "/dev/host";
  mount_new("hostfs", place, fmt::format("/proc/self/fd/{}/.", static_cast<int>(which)),
            writable ? 0 : MS_RDONLY);
  Descriptor opened{succeeded(open(place, O_PATH | O_CLOEXEC), "open a folder of the host's")};
  succeeded(umount2(place, MNT_DETACH), "hide a folder of the host's");
  rmdir(place);
  return opened;
}

void become_harness(const GuestMessage& identity) {
  // So each line and packet is seen the moment that it is there, and no timer has slack.
  const sched_param first{.sched_priority = 1};
  succeeded(sched_setscheduler(0, SCHED_FIFO | SCHED_RESET_ON_FORK, &first), "take priority");
  const rlimit open_files{4096, 524'288};
  succeeded(setrlimit(RLIMIT_NOFILE, &open_files), "allow more open files");

  // Our capabilities stay, and so the host alone decides what we may write.
  prctl(PR_SET_SECUREBITS, SECBIT_NO_SETUID_FIXUP);
  const auto groups = identity.at("groups").get<std::vector<gid_t>>();
  succeeded(setgroups(groups.size(), groups.data()), "take the user's groups");
  succeeded(setgid(identity.at("group").get<gid_t>()), "take the user's group");
  succeeded(setuid(identity.at("user").get<uid_t>()), "become the user");
  const GuestMessage& account = identity.at("account");
  assume_device_account({account.at(0), account.at(1), account.at(2)});
  prctl(PR_SET_NAME, "notspot");
  prctl(PR_SET_DUMPABLE, 1);  // Or a sandbox could not write its own map of users.
}

}  // namespace notspot
