#include "emulator/programs/files.h"

#include <fmt/core.h>
#include <unistd.h>

#include <map>

#include "base/text/text.h"

namespace notspot {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t most_files = 20'000;
constexpr std::uintmax_t most_file_bytes = std::uintmax_t{512} << 20;

// Each name in the working directory with its source, a folder before what it holds.
class Layout {
 public:
  Layout(const Scenario& scenario, fs::path leave_out) : leave_out_{std::move(leave_out)} {
    const fs::path base = fs::absolute(scenario.source.file).parent_path();
    for (const auto& [written, where] : scenario.programs.files) {
      fs::path name = (fs::path{written} / "").lexically_normal().parent_path();
      // What lies outside the scenario's folder goes by its last name.
      if (name.is_absolute() || (!name.empty() && *name.begin() == ".."))
        name = ((base / written) / "").lexically_normal().parent_path().filename();
      add(name, base / written, where, 0);
    }
  }

  const std::map<fs::path, fs::path>& sources() const { return sources_; }

 private:
  void add(const fs::path& name, const fs::path& source, const Location& where, int depth) {
    const auto refuse = [&](std::string_view why, std::string hint = {}) {
      throw InputError{where, fmt::format("'{}' {}", printable(source.string()), why),
                       std::move(hint)};
    };
    std::error_code error;
    if (fs::equivalent(source, leave_out_, error)) return;
    const fs::file_status status = fs::status(source, error);
    if (!exists(status)) refuse("does not exist", "'files' are relative to the scenario");
    if (!is_directory(status) && !is_regular_file(status)) refuse("is no file and no folder");
    if (access(source.c_str(), R_OK) != 0) refuse("cannot be read");
    const auto [known, fresh] = sources_.emplace(name, source);
    if (!fresh && !fs::equivalent(known->second, source))
      refuse(fmt::format("would have the same name as '{}'", printable(known->second.string())));
    if (!fresh) return;

    if (is_regular_file(status)) bytes_ += file_size(source);
    if (sources_.size() > most_files || bytes_ > most_file_bytes || depth > 32) {
      refuse(fmt::format("takes 'files' over the limit of {} files, {} MiB or 32 levels",
                         most_files, most_file_bytes >> 20),
             "name large things by their absolute path in 'run' or 'env' instead");
    }
    if (!is_directory(status)) return;
    for (const auto& entry : fs::directory_iterator{source}) {
      const fs::path last = entry.path().filename();
      if (last == ".git" || last == "notspot-out") continue;
      add((name / last).lexically_normal(), entry.path(), where, depth + 1);
    }
  }

  fs::path leave_out_;
  std::map<fs::path, fs::path> sources_;
  std::uintmax_t bytes_ = 0;
};

}  // namespace

void check_files(const Scenario& scenario, const fs::path& leave_out) {
  const Layout checked{scenario, leave_out};
}

void gather_files(const Scenario& scenario, const fs::path& folder, const fs::path& leave_out) {
  const Layout layout{scenario, leave_out};
  for (const auto& [name, source] : layout.sources()) {
    const fs::path copy = folder / name;
    fs::create_directories(is_directory(source) ? copy : copy.parent_path());
    if (is_directory(source)) continue;
    fs::copy_file(source, copy, fs::copy_options::overwrite_existing);
    fs::permissions(copy, fs::perms::owner_read | fs::perms::owner_write, fs::perm_options::add);
  }
}

fs::path source_of(const Scenario& scenario, const fs::path& name) {
  const Layout layout{scenario, {}};
  const auto found = layout.sources().find(name.lexically_normal());
  return found == layout.sources().end() ? fs::path{} : found->second;
}

std::map<fs::path, fs::path> file_sources(const Scenario& scenario, const fs::path& leave_out) {
  return Layout{scenario, leave_out}.sources();
}

void copy_files(const fs::path& gathered, const fs::path& to) {
  if (exists(gathered)) fs::copy(gathered, to, fs::copy_options::recursive);
}

}  // namespace notspot
