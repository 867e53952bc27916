#include "cli/output_file.h"

#include <unistd.h>

#include <cerrno>
#include <cstring>
#include <filesystem>

#include "base/system/output_target.h"
#include "cli/console.h"
#include "model/field/field_files.h"
#include "results/output_folder.h"

namespace notspot {

void claim_output(const OutputFile& output) {
  namespace fs = std::filesystem;
  const auto refuse = [&](const std::string& message) {
    throw InputError{{output.name}, message, "name another file with " + output.option};
  };
  const auto require_writable = [&](const fs::path& path) {
    if (access(path.c_str(), W_OK) != 0)
      refuse(std::string{"cannot write this file: "} + std::strerror(errno));
  };
  if (output.name.empty()) throw InputError{{output.option}, "the file's name is empty"};
  std::error_code error;
  const fs::file_status status = fs::status(output.name, error);
  if (!status_known(status)) refuse("cannot write this file: " + error.message());
  if (is_directory(status) || !fs::path{output.name}.has_filename()) refuse("this is a folder");
  if (is_regular_file(status)) {
    for (const std::string& input : output.inputs)
      if (fs::equivalent(input, output.name, error))
        refuse("the output would replace its own input");
    if (const auto results = results_holding(output.name))
      refuse("this file is part of the results in " + results->string());
  }

  const OutputTarget target = output_target(output.name);
  if (target.descriptor == STDOUT_FILENO) {
    if (output.json) refuse("standard output cannot take both this file and --json");
    leave_standard_output();
  }
  if (target.descriptor) return;
  // Replacing needs only the folder's permission, and would go past the file's own.
  if (exists(status)) require_writable(output.name);
  if (is_other(status)) return;
  fs::path folder = fs::absolute(target.file).parent_path();
  while (output.makes_folders && !exists(folder, error)) folder = folder.parent_path();
  if (!is_directory(folder, error))
    refuse("there is no folder '" + target.file.parent_path().string() + "'");
  require_writable(folder);
}

std::vector<std::string> files_read_for(const Scenario& scenario) {
  const ScenarioSource& source = scenario.source;
  std::vector<std::string> files{source.file};
  for (const auto& file : source.attached) files.push_back(path_beside(source, file.first));
  return files;
}

}  // namespace notspot
