#include "emulator/programs/sandbox/furnish.h"

#include <fcntl.h>
#include <sys/mount.h>

#include <climits>
#include <filesystem>
#include <fstream>
#include <sstream>

#include "emulator/programs/sandbox/account.h"

namespace notspot {
namespace {

void mount_memory(const char* folder) {
  succeeded(mount("notspot", folder, "tmpfs", MS_NOSUID | MS_NODEV, "size=1g"),
            std::string{"mount "} + folder);
}

// A link into /run leads nowhere by now. That leaves the resolver with no server, so only what is
// `needed` is put at its end.
void cover_file(const std::filesystem::path& file, const std::string& content,
                bool needed = false) {
  if (needed && !exists(file) && is_symlink(file)) {
    const std::filesystem::path end = weakly_canonical(file.parent_path() / read_symlink(file));
    if (end.string().starts_with("/run/")) {
      create_directories(end.parent_path());
      write_setting(end, "");
    }
  }
  if (!needed && !exists(file)) return;
  const std::filesystem::path ours = "/run/notspot" / file.filename();
  succeeded(write_setting(ours, content), "write " + ours.string());
  succeeded(mount(ours.c_str(), file.c_str(), nullptr, MS_BIND, nullptr), "cover " + file.string());
}

// The third field of a line of /etc/passwd or /etc/group.
std::string id_in_entry(const std::string& entry) {
  std::istringstream fields{entry};
  std::string field;
  for (int i = 0; i < 3; ++i) std::getline(fields, field, ':');
  return fields ? field : "";
}

// A directory service is out of a device's reach, so what it knows of the user goes in the file.
void ensure_entry(const std::filesystem::path& file, const std::string& entry) {
  std::string content = entry + "\n";
  const std::string id = id_in_entry(entry);
  std::ifstream known{file};
  for (std::string line; std::getline(known, line); content += line + "\n")
    if (id_in_entry(line) == id) return;
  cover_file(file, content);
}

}  // namespace

int write_setting(const std::string& file, const std::string& value) {
  const Descriptor setting{open(file.c_str(), O_WRONLY | O_CREAT | O_CLOEXEC, 0644)};
  return setting && write(setting.get(), value.data(), value.size()) >= 0 ? 0 : -1;
}

// Programs are never root inside. So they lose every capability as they start and cannot undo the
// sandbox, and daemons do not try to switch to a user that is not mapped.
void furnish_user(uid_t user, gid_t group) {
  const auto mapping = [](unsigned id) {
    return std::to_string(id_in_device(id)) + " " + std::to_string(id) + " 1";
  };
  succeeded(write_setting("/proc/self/setgroups", "deny"), "fix the groups of a user namespace");
  succeeded(write_setting("/proc/self/uid_map", mapping(user)), "map the user into a namespace");
  succeeded(write_setting("/proc/self/gid_map", mapping(group)), "map the group into a namespace");
}

void furnish_mounts(const SandboxPlan& plan) {
  succeeded(mount(nullptr, "/", nullptr, MS_REC | MS_PRIVATE, nullptr), "make mounts private");
  // The host's services listen there on Unix sockets, the resolver among them.
  mount_memory("/run");
  mount_memory("/dev/shm");
  std::filesystem::create_directories(sandbox_working_directory);
  std::filesystem::create_directories(sandbox_temporary_directory);
  cover_file("/etc/hosts", plan.hosts);
  const bool dns = !plan.resolver.empty();
  cover_file("/etc/resolv.conf", "nameserver " + (dns ? plan.resolver : "127.0.0.1") + "\n", dns);
  cover_file("/etc/nsswitch.conf",
             std::string{"passwd: files\ngroup: files\nhosts: files"} + (dns ? " dns\n" : "\n"));
  ensure_entry("/etc/passwd", device_account().passwd_entry);
  ensure_entry("/etc/group", device_account().group_entry);

  constexpr unsigned long inert = MS_NOSUID | MS_NODEV | MS_NOEXEC;
  succeeded(mount("proc", "/proc", "proc", inert, nullptr), "mount /proc");
  // Where the kernel refuses this one, programs see the host's interfaces listed, and no more.
  mount("sysfs", "/sys", "sysfs", inert | MS_RDONLY, nullptr);

  const std::string hostname = plan.hostname.substr(0, HOST_NAME_MAX);
  succeeded(sethostname(hostname.data(), hostname.size()), "set the host name");
  succeeded(chdir(sandbox_working_directory), "enter the working directory");
}

}  // namespace notspot
