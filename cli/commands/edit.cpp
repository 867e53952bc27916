#include <fmt/core.h>
#include <poll.h>
#include <unistd.h>

#include <cstdio>
#include <cstdlib>
#include <nlohmann/json.hpp>

#include "base/system/subprocess.h"
#include "base/text/text.h"
#include "cli/commands.h"
#include "cli/console.h"
#include "cli/scenario_arguments.h"
#include "controller/workers/interruption.h"
#include "editor/server.h"
#include "editor/workspace.h"
#include "emulator/builtin/faults.h"
#include "executors/factory.h"
#include "model/keys/values.h"

namespace notspot {
namespace {

// In a session of its own, so that the Ctrl-C that ends the editor spares the browser.
void open_browser(const std::string& url) {
  if (!isatty(STDOUT_FILENO) || (!std::getenv("DISPLAY") && !std::getenv("WAYLAND_DISPLAY")))
    return;
  try {
    run_subprocess({"setsid", "--fork", "xdg-open", url});
  } catch (const std::system_error&) {
    print_note("No browser could be started, so open that address yourself.");
  }
}

class EditCommand final : public Command {
 public:
  void declare(Arguments& arguments) override {
    arguments.positional("SCENARIO", file_, "The scenario file; a missing one is made by saving");
    arguments.option("--port", "N", port_, "The port on 127.0.0.1 (default: any free one)");
    arguments.flag("--no-browser", no_browser_, "Only print the address");
    seed_.declare(arguments);
    arguments.flag("--json", json_, "Print one JSON document, once the server listens");
  }

  ExitStatus run() override {
    const auto port = port_ ? read_integer(option_entry("--port", *port_), 0, 65535) : 0;
    editor::Workspace workspace{file_,
                                {.make_executor = executor_factory(),
                                 .seed = seed_.value(),
                                 .program = program_name(),
                                 .make_executor_after =
                                     [](const std::filesystem::path& folder) {
                                       return executor_factory({.replayed = folder});
                                     },
                                 .check = check_scenario,
                                 .fault_names = fault_names()}};
    const Interruption interruption;
    {
      const editor::Server server{workspace, static_cast<int>(port)};
      announce(server);
      while (!interruption.requested()) poll(nullptr, 0, 100);
    }
    if (const auto copy = workspace.rescue())
      print_note("The changes that were not saved are in " + printable(copy->string()));
    return ExitStatus::fine;
  }

 private:
  void announce(const editor::Server& server) const {
    if (json_)
      print_json({{"url", server.url()}});
    else
      print(fmt::format("Editing {} at\n  {}\nCtrl-C ends the editor.\n", printable(file_),
                        server.url()));
    succeeded(std::fflush(stdout), "write the output");
    if (!json_ && !no_browser_) open_browser(server.launch_url());
  }

  std::string file_;
  std::optional<std::string> port_;
  SeedArgument seed_;
  bool no_browser_ = false;
  bool json_ = false;
};

}  // namespace

CommandInfo edit_command() {
  return {"edit", "Draw and try a scenario in the browser", std::make_unique<EditCommand>()};
}

}  // namespace notspot
