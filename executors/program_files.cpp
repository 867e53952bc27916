#include "executors/program_files.h"

#include "emulator/programs/files.h"
#include "results/folder_layout.h"

namespace notspot {

ProgramFiles::ProgramFiles(const Scenario& scenario, const ExecutorOptions& options)
    : scenario_{scenario}, out_{options.out} {
  if (options.replayed.empty())
    check_files(scenario, options.out);
  else
    folder_ = options.replayed / program_files_folder;
  if (!folder_.empty() && !scenario.programs.files.empty() && !is_directory(folder_))
    throw InputError{{folder_.string()}, "this folder, which held the programs' files, is gone"};
}

void ProgramFiles::keep_in(const std::filesystem::path& results) {
  folder_ = results / program_files_folder;
  gather_files(scenario_, folder_, out_.empty() ? results : out_);
}

}  // namespace notspot
