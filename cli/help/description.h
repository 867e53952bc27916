// What the commands declare, for the manual page and the shells.
#pragma once

#include <string>
#include <vector>

namespace notspot {

struct ArgumentDescription {
  enum class Takes { nothing, text, file, folder, word };

  std::vector<std::string> names;  // Such as "-j" and "--jobs". None for a positional.
  std::string value;               // What the help calls the value.
  std::string help;
  Takes takes = Takes::nothing;
  std::vector<std::string> words;
  bool required = false;
  bool repeated = false;
};

struct CommandDescription {
  std::string name;
  std::string summary;
  std::vector<ArgumentDescription> arguments;
};

struct ProgramDescription {
  std::string summary;
  std::string exit_statuses;
  std::vector<CommandDescription> commands;
};

// In roff, for section 1.
std::string manual_page(const ProgramDescription& program);

// Scripts that complete the command `name`.
std::string bash_completion(const ProgramDescription& program, const std::string& name);
std::string zsh_completion(const ProgramDescription& program, const std::string& name);
std::string fish_completion(const ProgramDescription& program, const std::string& name);

}  // namespace notspot
