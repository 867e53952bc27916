// A subcommand. CLI11 is slow to compile, so commands see it only through Arguments.
#pragma once

#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "cli/help/description.h"

namespace CLI {
class App;
}

namespace notspot {

enum class ExitStatus { fine = 0, failed = 1, bad_input = 2, no_verdict = 3 };

// Values arrive as text; read them with option_entry and model/keys/values.h.
class Arguments {
 public:
  explicit Arguments(CLI::App& app) : app_{app} {}

  void positional(const std::string& name, std::string& target, const std::string& help);
  // One or more.
  void positionals(const std::string& name, std::vector<std::string>& target,
                   const std::string& help);
  // `names` is "--seed" or "-j,--jobs"; `value` is what the help calls the value, such as "N".
  void option(const std::string& names, const std::string& value,
              std::optional<std::string>& target, const std::string& help);
  void required_option(const std::string& names, const std::string& value, std::string& target,
                       const std::string& help);
  void repeated_option(const std::string& names, const std::string& value,
                       std::vector<std::string>& target, const std::string& help);
  void flag(const std::string& names, bool& target, const std::string& help);
  // The words that shells offer for the argument just declared.
  void offer(std::vector<std::string> words);

  std::vector<ArgumentDescription> described() const;

 private:
  CLI::App& app_;
  std::map<std::string, std::vector<std::string>> offers_;
};

class Command {
 public:
  virtual ~Command() = default;
  virtual void declare(Arguments& arguments) = 0;
  // May throw: InputError is bad input, and anything else a failure of the harness.
  virtual ExitStatus run() = 0;
};

struct CommandInfo {
  std::string name;
  std::string summary;
  std::unique_ptr<Command> command;
};

ProgramDescription describe_program(std::vector<CommandInfo> commands);

// Parses the arguments, runs the command that they name, and prints any error.
ExitStatus dispatch(std::vector<CommandInfo> commands, int argc, char** argv);

}  // namespace notspot
