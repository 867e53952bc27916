#include "base/system/output_target.h"

#include <fcntl.h>
#include <fmt/core.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <cstdlib>
#include <system_error>

#include "base/system/descriptor.h"
#include "base/system/files.h"

namespace notspot {
namespace {

[[noreturn]] void cannot_write(const std::filesystem::path& file, int error) {
  throw std::system_error{error, std::generic_category(), "cannot write " + file.string()};
}

bool fill(const Descriptor& output, std::string_view content, std::optional<mode_t> mode) {
  return (!mode || fchmod(output.get(), *mode) == 0) && output.write_all(content) &&
         fdatasync(output.get()) == 0;
}

// The new file has no name until it is whole, so being killed leaves no part of it. On failure,
// errno says why.
bool replace(const std::filesystem::path& target, std::string_view content,
             std::optional<mode_t> old_mode) {
  const std::filesystem::path folder = target.has_parent_path() ? target.parent_path() : ".";
  const std::filesystem::path draft = folder / fmt::format(".notspot-{}.tmp", gettid());
  const Descriptor nameless{open(folder.c_str(), O_TMPFILE | O_WRONLY | O_CLOEXEC, 0666)};
  const auto name_as = [&](const std::filesystem::path& name) {
    return nameless && linkat(AT_FDCWD, nameless.path().c_str(), AT_FDCWD, name.c_str(),
                              AT_SYMLINK_FOLLOW) == 0;
  };
  if (nameless && !fill(nameless, content, old_mode)) return false;
  if (!old_mode && name_as(target)) return true;

  bool drafted = name_as(draft);
  if (!drafted) {  // NFS and FAT have no nameless files.
    const Descriptor named{
        open(draft.c_str(), O_WRONLY | O_CREAT | O_TRUNC | O_NOFOLLOW | O_CLOEXEC, 0666)};
    drafted = named && fill(named, content, old_mode);
  }
  if (drafted && rename(draft.c_str(), target.c_str()) == 0) return true;
  const int error = errno;
  unlink(draft.c_str());
  errno = error;
  return false;
}

}  // namespace

OutputTarget output_target(const std::filesystem::path& name) {
  constexpr int most_links = 40;
  std::filesystem::path file = name;
  for (int links = 0; links < most_links; ++links) {
    std::error_code unknown;
    if (!is_symlink(file, unknown)) return {file};
    if (equivalent(file.parent_path(), "/proc/self/fd", unknown))
      return {file, std::stoi(file.filename())};
    file = file.parent_path() / read_symlink(file);
  }
  cannot_write(name, ELOOP);
}

void write_file_atomically(const std::filesystem::path& file, std::string_view content) {
  const OutputTarget target = output_target(file);
  struct stat old {};
  const bool exists = stat(file.c_str(), &old) == 0;
  if (target.descriptor || (exists && !S_ISREG(old.st_mode))) {
    // A device, a pipe, or a file that the shell opened must be written to, not replaced.
    const Descriptor output{target.descriptor ? fcntl(*target.descriptor, F_DUPFD_CLOEXEC, 0)
                                              : open(file.c_str(), O_WRONLY | O_CLOEXEC)};
    if (!output || !output.write_all(content)) cannot_write(file, errno);
    return;
  }
  if (!replace(target.file, content, exists ? std::optional{old.st_mode & 0777} : std::nullopt))
    cannot_write(file, errno);
}

}  // namespace notspot
