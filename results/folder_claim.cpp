#include "results/folder_claim.h"

#include <fcntl.h>
#include <fmt/core.h>
#include <sys/file.h>

#include <algorithm>
#include <csignal>
#include <fstream>
#include <optional>
#include <set>
#include <sstream>
#include <thread>

#include "base/diagnostic.h"
#include "base/system/host.h"
#include "base/text/text.h"

namespace notspot {
namespace {

namespace fs = std::filesystem;
using std::chrono::milliseconds;

constexpr std::string_view claim_prefix = ".claim.";

// All of it is in the file's name, so that no claim is ever seen half written.
struct Claimant {
  pid_t process = 0;
  std::string boot;  // Containers share their kernel's, whatever they are called.
  std::string host;

  static Claimant ourselves() {
    Claimant us{getpid(), "unknown", host_name()};
    std::ifstream{"/proc/sys/kernel/random/boot_id"} >> us.boot;
    std::ranges::replace(us.host, '/', '_');
    return us;
  }

  static Claimant of(const fs::path& file) {
    std::istringstream name{file.filename().string().substr(claim_prefix.size())};
    Claimant other;
    (name >> other.process).ignore();
    std::getline(std::getline(name, other.boot, '.'), other.host);
    return other;
  }

  std::string file_name() const {
    return fmt::format("{}{}.{}.{}", claim_prefix, process, boot, host);
  }
};

// False where the file system has no locks, which is no reason to refuse.
bool lock_folder(const Descriptor& lock, const fs::path& folder, milliseconds patience) {
  constexpr milliseconds pause{10};
  for (; flock(lock.get(), LOCK_EX | LOCK_NB) != 0; patience -= pause) {
    if (errno != EWOULDBLOCK) return false;
    if (patience < pause)
      throw InputError{{folder.string()},
                       "another notspot is writing to this folder",
                       "wait for it, or name another with --out"};
    std::this_thread::sleep_for(pause);
  }
  return true;
}

std::set<fs::path> claims_in(const fs::path& folder) {
  std::set<fs::path> claims;
  std::copy_if(fs::directory_iterator{folder}, {}, std::inserter(claims, claims.end()), is_claim);
  return claims;
}

// Only of a process under our own kernel can we know. For one of another container, where its
// number means nothing, the folder's lock must tell.
bool is_known_to_be_gone(const Claimant& other, const Claimant& us, bool we_hold_the_lock) {
  if (other.boot != us.boot) return false;
  if (other.host != us.host || other.process == us.process) return we_hold_the_lock;
  return kill(other.process, 0) != 0 && errno == ESRCH;
}

// Returns the claim that is in the way, if any. Each makes its file before it looks a last time, so
// of two that meet, at least one sees the other.
std::optional<fs::path> try_to_claim(const fs::path& ours, const Claimant& us, bool locked) {
  const fs::path folder = ours.parent_path();
  for (const fs::path& claim : claims_in(folder)) {
    if (!is_known_to_be_gone(Claimant::of(claim), us, locked)) return claim;
    fs::remove(claim);
  }
  Descriptor{open(ours.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666), "open"}.reset();
  std::set<fs::path> others = claims_in(folder);
  others.erase(ours);
  if (others.empty()) return std::nullopt;
  fs::remove(ours);
  return *others.begin();
}

}  // namespace

FolderClaim::FolderClaim(const fs::path& folder, milliseconds patience)
    : lock_{open(folder.c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC), "open"} {
  const bool locked = lock_folder(lock_, folder, patience);
  if (access(folder.c_str(), W_OK) != 0) throw std::system_error{errno, std::generic_category()};
  if (has_dependable_locks(folder)) {
    // These came with a copy of the folder.
    for (const fs::path& claim : claims_in(folder)) fs::remove(claim);
    return;
  }

  const Claimant us = Claimant::ourselves();
  const fs::path ours = fs::absolute(folder) / us.file_name();
  for (int tries = 1; const std::optional<fs::path> rival = try_to_claim(ours, us, locked);
       ++tries) {
    if (const Claimant other = Claimant::of(*rival); tries == 5)
      throw InputError{{folder.string()},
                       fmt::format("another notspot is writing to this folder: process {} on {}",
                                   other.process, printable(other.host)),
                       fmt::format("wait for it; if it was killed, remove {}",
                                   printable((folder / rival->filename()).string()))};
    // Where both have stepped back, they return one after the other.
    std::this_thread::sleep_for(milliseconds{ours < *rival ? 10 : 60});
  }
  file_ = ours;
}

FolderClaim& FolderClaim::operator=(FolderClaim&& other) noexcept {
  std::swap(lock_, other.lock_);
  std::swap(file_, other.file_);
  return *this;
}

FolderClaim::~FolderClaim() {
  if (!file_.empty()) unlink(file_.c_str());
}

bool is_claim(const fs::path& entry) { return entry.filename().string().starts_with(claim_prefix); }

}  // namespace notspot
