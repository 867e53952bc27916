#include "emulator/programs/output/log_follower.h"

#include <fcntl.h>
#include <sys/stat.h>

#include <algorithm>
#include <array>
#include <stdexcept>

#include "base/text/text.h"

namespace notspot {
namespace {

// From out here, a link that is absolute or climbs would lead to the host's files.
std::filesystem::path behind_links(std::filesystem::path file) {
  constexpr int most_links = 8;
  for (int links = 0; links < most_links; ++links) {
    std::error_code no_link;
    const std::filesystem::path target = read_symlink(file, no_link);
    if (no_link) break;
    if (target.is_absolute() || std::count(target.begin(), target.end(), "..") > 0)
      throw std::runtime_error{"the 'log' " + printable(file.filename().string()) +
                               " is a link out of its folder; name the file itself"};
    file = file.parent_path() / target;
  }
  return file;
}

}  // namespace

LogFollower::LogFollower(std::filesystem::path file, LineSplitter lines)
    : file_{std::move(file)}, lines_{std::move(lines)} {
  reopen();
  if (open_) offset_ = lseek(open_.get(), 0, SEEK_END);
}

void LogFollower::reopen() {
  const std::filesystem::path file = behind_links(file_);
  struct stat now {};
  if (lstat(file.c_str(), &now) < 0 || !S_ISREG(now.st_mode)) return;
  if (open_ && now.st_ino == inode_ && now.st_size >= offset_) return;
  lines_.flush(false);
  open_ = Descriptor{open(file.c_str(), O_RDONLY | O_NONBLOCK | O_NOFOLLOW | O_CLOEXEC)};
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
