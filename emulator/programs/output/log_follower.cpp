#include "emulator/programs/output/log_follower.h"

#include <fcntl.h>
#include <sys/stat.h>

#include <array>

namespace notspot {

LogFollower::LogFollower(std::filesystem::path file, LineSplitter lines)
    : file_{std::move(file)}, lines_{std::move(lines)} {
  reopen();
  if (open_) offset_ = lseek(open_.get(), 0, SEEK_END);
}

// Only a regular file will do: from out here a link would lead to the host's files.
void LogFollower::reopen() {
  struct stat now {};
  if (lstat(file_.c_str(), &now) < 0 || !S_ISREG(now.st_mode)) return;
  if (open_ && now.st_ino == inode_ && now.st_size >= offset_) return;
  lines_.flush(false);
  open_ = Descriptor{open(file_.c_str(), O_RDONLY | O_NONBLOCK | O_NOFOLLOW | O_CLOEXEC)};
  inode_ = now.st_ino;
  offset_ = 0;
}

bool LogFollower::read_some() {
  std::array<char, 1 << 14> buffer;
  const auto read_on = [&] {
    const ssize_t size = open_ ? pread(open_.get(), buffer.data(), buffer.size(), offset_) : 0;
    if (size <= 0) return false;
    offset_ += size;
    lines_.feed({buffer.data(), static_cast<std::size_t>(size)});
    return true;
  };
  if (read_on()) return true;  // A replaced file is read to its end first.
  reopen();
  return offset_ == 0 && read_on();
}

}  // namespace notspot
