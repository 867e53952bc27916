// The two commands that describe all the others.
#include <filesystem>

#include "base/text/text.h"
#include "cli/commands.h"
#include "cli/console.h"
#include "cli/help/description.h"
#include "model/keys/values.h"

namespace notspot {
namespace {

const Choices<decltype(&bash_completion)> completion_shells{
    {"bash", bash_completion}, {"zsh", zsh_completion}, {"fish", fish_completion}};

class CompletionCommand final : public Command {
 public:
  void declare(Arguments& arguments) override {
    arguments.positional("SHELL", shell_, "bash, zsh or fish");
    arguments.offer(names_of(completion_shells));
  }

  ExitStatus run() override {
    const auto script = read_choice(option_entry("SHELL", shell_), completion_shells);
    print(script(describe_program(all_commands()),
                 printable(std::filesystem::path{program_name()}.filename().string())));
    return ExitStatus::fine;
  }

 private:
  std::string shell_;
};

class ManualCommand final : public Command {
 public:
  void declare(Arguments& /*arguments*/) override {}

  ExitStatus run() override {
    print(manual_page(describe_program(all_commands())));
    return ExitStatus::fine;
  }
};

}  // namespace

CommandInfo completion_command() {
  return {"completion", "Print a script that completes these commands in a shell",
          std::make_unique<CompletionCommand>()};
}

CommandInfo manual_command() {
  return {"manual", "Print the manual page, for 'man -l -'", std::make_unique<ManualCommand>()};
}

}  // namespace notspot
