#include "emulator/programs/output/log_watch.h"

#include <sys/inotify.h>

#include <array>
#include <cstring>

namespace notspot {

LogWatch::LogWatch(std::filesystem::path folder, std::filesystem::path name)
    : folder_{std::move(folder)},
      name_{std::move(name)},
      news_{succeeded(inotify_init1(IN_NONBLOCK | IN_CLOEXEC), "watch a log")} {
  watch_way();
}

// Each folder on the way tells of new names, as far as the way exists, and behind links too.
void LogWatch::watch_way() {
  constexpr int most_links = 8;
  constexpr std::uint32_t new_names = IN_CREATE | IN_MOVED_TO | IN_ONLYDIR;
  std::filesystem::path name = name_;
  for (int links = 0; links <= most_links; ++links) {
    std::filesystem::path place = folder_;
    for (const std::filesystem::path& part : name) {
      inotify_add_watch(news_.get(), place.c_str(), new_names);
      place /= part;
    }
    inotify_add_watch(news_.get(), place.c_str(), IN_MODIFY | IN_DONT_FOLLOW);
    std::error_code no_link;
    const std::filesystem::path target = read_symlink(place, no_link);
    if (no_link || target.is_absolute()) return;
    name = name.parent_path() / target;
  }
}

bool LogWatch::take_news() {
  std::array<char, 4096> buffer;
  const ssize_t size = read(news_.get(), buffer.data(), buffer.size());
  if (size <= 0) return false;
  inotify_event first{};
  std::memcpy(&first, buffer.data(), sizeof first);
  if (size > ssize_t{sizeof first} || first.mask != IN_MODIFY) watch_way();
  return true;
}

}  // namespace notspot
