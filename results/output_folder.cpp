#include "results/output_folder.h"

#include <fmt/core.h>

#include <algorithm>
#include <charconv>
#include <vector>

#include "base/diagnostic.h"
#include "results/batch/batch_folder.h"
#include "results/folder_layout.h"
#include "results/log_tail.h"
#include "results/manifest.h"

namespace notspot {
namespace {

namespace fs = std::filesystem;

constexpr const char* default_parent = "notspot-out";

std::optional<std::size_t> whole_number(std::string_view text) {
  std::size_t number = 0;
  const auto [end, error] = std::from_chars(text.begin(), text.end(), number);
  if (error != std::errc{} || end != text.end()) return std::nullopt;
  return number;
}

InputError unwritable_folder(const fs::path& folder, const std::system_error& error) {
  return {{folder},
          "cannot write to this folder: " + error.code().message(),
          "name another with --out"};
}

fs::path make_next_folder(std::string_view purpose) try {
  fs::create_directories(default_parent);
  const std::string prefix = fmt::format("{}-", purpose);
  std::size_t last = 0;
  for (const fs::path& entry : fs::directory_iterator{default_parent})
    if (const std::string name = entry.filename(); name.starts_with(prefix))
      last = std::max(last, whole_number(name.substr(prefix.size())).value_or(0));
  // Another campaign may be taking the same number at this moment.
  fs::path folder;
  do folder = fs::path{default_parent} / (prefix + std::to_string(++last));
  while (!fs::create_directory(folder));
  return folder;
} catch (const std::system_error& error) {
  throw unwritable_folder(default_parent, error);
}

// The manifest is last, so that a folder which is half cleared is still known to be ours.
std::vector<std::string> own_names() {
  const std::string log = log_file;
  return {report_file,      log,
          log + "-wal",     log + "-shm",
          log + "-journal", runs_folder,
          pending_folder,   program_files_folder,
          testcases_file,   system_output_folder,
          shrunk_folder,    guest_file,
          tail_of(log),     parts_folder,
          manifest_file};
}

void remove_runs(const fs::path& folder) {
  if (!fs::is_directory(folder / runs_folder)) return;
  const std::vector<fs::path> entries{fs::directory_iterator{folder / runs_folder}, {}};
  for (const fs::path& entry : entries) {
    const auto number = whole_number(entry.stem().string());
    if (!number) continue;
    const RunFiles files{folder / history_path(*number)};
    if (entry == files.history || entry == files.folder()) fs::remove_all(entry);
  }
  // Or it would look like a stranger's once the manifest has gone.
  if (!fs::is_symlink(folder / runs_folder) && fs::is_empty(folder / runs_folder))
    fs::remove(folder / runs_folder);
}

void make_room(const fs::path& folder, std::optional<bool> overwrite) {
  const auto is_no_content = [](const fs::path& entry) {
    return is_draft(entry) || is_claim(entry);
  };
  if (std::all_of(fs::directory_iterator{folder}, {}, is_no_content)) return remove_drafts(folder);
  const Location where{folder.string()};
  if (holds_batch(folder))
    throw InputError{where, "this folder holds a batch", "name a new one with --out"};
  if (!overwrite.has_value())
    throw InputError{where, "this folder is not empty", "name a new one with --out"};
  if (holds_results(folder)) {
    if (!*overwrite)
      throw InputError{where, "this folder holds earlier results",
                       "name another with --out, or replace them with --overwrite"};
    remove_drafts(folder);
    for (const std::string& name : own_names()) {
      if (name == runs_folder)
        remove_runs(folder);
      else
        fs::remove_all(folder / name);
    }
    return;
  }
  for (const std::string& name : own_names())
    if (fs::exists(fs::symlink_status(folder / name)))
      throw InputError{where, "this folder holds '" + name + "', which no campaign wrote",
                       "move it away, or name another folder with --out"};
  if (!*overwrite)
    throw InputError{where, "this folder is not empty",
                     "name another with --out; --overwrite would write beside what is there"};
}

}  // namespace

std::optional<fs::path> results_holding(const fs::path& file) {
  std::error_code unknown;
  for (fs::path part = fs::canonical(file, unknown); part.has_filename();
       part = part.parent_path()) {
    const fs::path folder = part.parent_path();
    const std::string name = part.filename();
    const auto is_among = [&](const auto& names) { return std::ranges::count(names, name) > 0; };
    const bool of_a_batch =
        name == batch_file || is_among(batch_run_files) || is_among(batch_table_files);
    if ((is_among(own_names()) && holds_results(folder)) || (of_a_batch && holds_batch(folder)))
      return fs::proximate(folder);
  }
  return std::nullopt;
}

FolderClaim claim_for_results(const fs::path& folder, std::chrono::milliseconds patience,
                              const std::function<void()>& inspect) try {
  if (folder.empty()) throw InputError{{"--out"}, "the folder's name is empty"};
  if (fs::exists(folder) && !fs::is_directory(folder))
    throw InputError{{folder}, "this is a file, not a folder", "name a new folder with --out"};
  fs::create_directories(folder);
  FolderClaim claim{folder, patience};
  inspect();
  return claim;
} catch (const std::system_error& error) {
  throw unwritable_folder(folder, error);
}

OutputFolder::OutputFolder(const OutputChoice& choice, std::string_view purpose)
    : path_{choice.folder ? *choice.folder : make_next_folder(purpose)} {
  claim_ = claim_for_results(path_, std::chrono::seconds{choice.resume ? 2 : 0}, [&] {
    if (!choice.resume) make_room(path_, choice.overwrite);
  });
}

}  // namespace notspot
