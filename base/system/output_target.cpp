#include "base/system/output_target.h"

#include <fcntl.h>
#include <fmt/core.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <system_error>

#include "base/random.h"
#include "base/system/descriptor.h"
#include "base/system/draft_file.h"
#include "base/system/files.h"
#include "base/system/host.h"

namespace notspot {
namespace {

[[noreturn]] void cannot_write(const std::filesystem::path& file, int error) {
  throw std::system_error{error, std::generic_category(), "cannot write " + file.string()};
}

// The new file has no name until it is whole, so being killed leaves no part of it.
void replace(const std::filesystem::path& target, std::string_view content,
             std::optional<mode_t> old_mode) {
  const auto fill = [&](const Descriptor& output) {
    if (!output || (old_mode && fchmod(output.get(), *old_mode) != 0) ||
        !output.write_all(content) || fdatasync(output.get()) != 0)
      cannot_write(target, errno);
  };
  const std::filesystem::path folder = target.has_parent_path() ? target.parent_path() : ".";
  const Descriptor nameless{open(folder.c_str(), O_TMPFILE | O_WRONLY | O_CLOEXEC, 0666)};
  const auto name_as = [&](const std::filesystem::path& name) {
    return nameless && linkat(AT_FDCWD, nameless.path().c_str(), AT_FDCWD, name.c_str(),
                              AT_SYMLINK_FOLLOW) == 0;
  };
  if (nameless) fill(nameless);
  if (!old_mode && name_as(target)) return;
  // The nodes of a cluster share folders, and have the same numbers for their threads.
  const DraftFile draft{target, fmt::format("{}-{:x}", gettid(), derive_seed(0, host_name()))};
  if (!name_as(draft.path()))  // NFS and FAT have no nameless files.
    fill(Descriptor{open(draft.path().c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666)});
  draft.publish();
}

}  // namespace

DraftFile::DraftFile(std::filesystem::path target, const std::string& tag)
    : target_{std::move(target)},
      path_{target_.parent_path() /
            fmt::format(".notspot-{}.tmp", tag.empty() ? target_.filename().string() : tag)} {
  unlink(path_.c_str());
}

DraftFile::~DraftFile() { unlink(path_.c_str()); }

void DraftFile::publish() const {
  const Descriptor file{open(path_.c_str(), O_RDONLY | O_CLOEXEC)};
  if (!file || fdatasync(file.get()) != 0 || rename(path_.c_str(), target_.c_str()) != 0)
    cannot_write(target_, errno);
}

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
  replace(target.file, content, exists ? std::optional{old.st_mode & 0777} : std::nullopt);
}

}  // namespace notspot
