#include "executors/ttcn3/build_cache.h"

#include <fmt/core.h>

#include <map>

#include "base/random.h"
#include "base/system/files.h"

namespace notspot {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t most_cached_builds = 16;
constexpr std::size_t largest_cached_build = std::size_t{2} << 30;

std::string input_stamp(const fs::path& file) {
  return fmt::format("{}:{} {}\n", fs::file_size(file),
                     fs::last_write_time(file).time_since_epoch().count(), file.string());
}

}  // namespace

BuildCache::BuildCache(const fs::path& folder, std::string recipe) : recipe_{std::move(recipe)} {
  if (!folder.empty()) entry_ = folder / fmt::format("{:016x}", derive_seed(0, recipe_));
}

bool BuildCache::fetch(const fs::path& executable) const {
  try {
    if (!exists(entry_)) return false;
    const std::string bytes = read_bytes(entry_, largest_cached_build);
    if (!bytes.starts_with(recipe_)) return false;
    std::string_view rest = std::string_view{bytes}.substr(recipe_.size());
    while (!rest.starts_with('\n')) {
      const std::string_view line = rest.substr(0, rest.find('\n'));
      const std::string stamp = input_stamp(line.substr(line.find(' ') + 1));
      if (!rest.starts_with(stamp)) return false;
      rest.remove_prefix(stamp.size());
    }
    write_file_atomically(executable, rest.substr(1));
    fs::permissions(executable, fs::perms::owner_all);
    std::error_code read_only;
    fs::last_write_time(entry_, began_, read_only);
    return true;
  } catch (const std::exception&) {
    return false;  // An input has gone, or another campaign has removed the entry.
  }
}

void BuildCache::keep(const fs::path& executable, const std::set<fs::path>& inputs) const {
  if (entry_.empty()) return;
  try {
    std::string bytes = recipe_;
    for (const fs::path& input : inputs) {
      if (fs::last_write_time(input) > began_) return;
      bytes += input_stamp(input);
    }
    fs::create_directories(entry_.parent_path());
    write_file_atomically(entry_, bytes + '\n' + read_bytes(executable, largest_cached_build));
    std::multimap<fs::file_time_type, fs::path> by_age;
    for (const auto& entry : fs::directory_iterator{entry_.parent_path()})
      by_age.emplace(entry.last_write_time(), entry.path());
    for (; by_age.size() > most_cached_builds; by_age.erase(by_age.begin()))
      fs::remove(by_age.begin()->second);
  } catch (const std::exception&) {
    return;  // Without a cache, the next campaign only builds again.
  }
}

}  // namespace notspot
