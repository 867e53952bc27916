#include "cli/command.h"

#include <CLI/CLI.hpp>
#include <set>
#include <sstream>

#include "base/system/out_of_memory.h"
#include "base/text/text.h"
#include "base/version.h"
#include "cli/console.h"
#include "executors/virtual/guest_main.h"

namespace notspot {
namespace {

const std::string program_summary =
    "Finds out what IoT software does when the network goes away and comes back.";
const std::string exit_statuses = "0 fine; 1 a check failed; 2 bad input; 3 no verdict was reached";

// By what the help calls the value.
ArgumentDescription::Takes what_it_takes(const std::string& value) {
  using Takes = ArgumentDescription::Takes;
  const std::set<std::string> files{"FILE",     "HISTORY", "LOG",   "OUT",
                                    "SCENARIO", "STUDY",   "SUITE", "XML"};
  if (value.empty()) return Takes::nothing;
  return value == "DIR" ? Takes::folder : files.contains(value) ? Takes::file : Takes::text;
}

std::vector<std::string> option_names(const CLI::App& app) {
  std::vector<std::string> names;
  for (const CLI::Option* option : app.get_options())
    for (const std::string& name : option->get_lnames()) names.push_back("--" + name);
  return names;
}

// CLI11 would report a misspelt word as whatever else then seems to be missing.
Diagnostic usage_error(const CLI::App& app, const CLI::ParseError& error) {
  const std::vector<std::string> unknown = app.remaining(true);
  if (app.get_subcommands().empty()) {
    std::vector<std::string> commands;
    for (const CLI::App* command : app.get_subcommands({})) commands.push_back(command->get_name());
    if (unknown.empty()) return {{}, "no command given", "the commands are " + joined(commands)};
    return {{}, "unknown command '" + unknown[0] + "'", suggestion(unknown[0], commands)};
  }
  const CLI::App& command = *app.get_subcommands().front();
  const std::string help = "see '" + program_name() + " " + command.get_name() + " --help'";
  if (unknown.empty()) return {{}, error.what(), help};
  if (!unknown[0].starts_with("-")) return {{}, "unexpected argument '" + unknown[0] + "'", help};
  const auto meant = nearest(unknown[0], option_names(command));
  return {
      {}, "unknown option '" + unknown[0] + "'", meant ? "did you mean '" + *meant + "'?" : help};
}

ExitStatus parse_and_run(std::vector<CommandInfo>& commands, int argc, char** argv) {
  CLI::App app{program_summary, "notspot"};
  app.set_version_flag("--version", "notspot " + std::string{version()});
  app.require_subcommand(1);
  app.footer("Exit status: " + exit_statuses + ".");
  for (CommandInfo& info : commands) {
    Arguments arguments{*app.add_subcommand(info.name, info.summary)};
    info.command->declare(arguments);
  }
  try {
    app.parse(argc, argv);
  } catch (const CLI::Success& request) {
    std::ostringstream answer;
    app.exit(request, answer);
    print(answer.str());
    return ExitStatus::fine;
  } catch (const CLI::ParseError& error) {
    throw InputError{usage_error(app, error)};
  }
  for (CommandInfo& info : commands)
    if (app.got_subcommand(info.name)) return info.command->run();
  return ExitStatus::bad_input;
}

}  // namespace

void Arguments::positional(const std::string& name, std::string& target, const std::string& help) {
  app_.add_option(name, target, help)->required()->type_name("");
}

void Arguments::positionals(const std::string& name, std::vector<std::string>& target,
                            const std::string& help) {
  app_.add_option(name, target, help)->required()->type_name("");
}

void Arguments::option(const std::string& names, const std::string& value,
                       std::optional<std::string>& target, const std::string& help) {
  app_.add_option_function<std::string>(
          names, [&target](const std::string& text) { target = text; }, help)
      ->type_name(value)
      ->multi_option_policy(CLI::MultiOptionPolicy::TakeLast);
}

void Arguments::required_option(const std::string& names, const std::string& value,
                                std::string& target, const std::string& help) {
  app_.add_option(names, target, help)->required()->type_name(value);
}

void Arguments::repeated_option(const std::string& names, const std::string& value,
                                std::vector<std::string>& target, const std::string& help) {
  app_.add_option(names, target, help)->type_name(value)->allow_extra_args(false);
}

void Arguments::flag(const std::string& names, bool& target, const std::string& help) {
  app_.add_flag(names, target, help);
}

void Arguments::offer(std::vector<std::string> words) {
  offers_[app_.get_options().back()->get_name()] = std::move(words);
}

std::vector<ArgumentDescription> Arguments::described() const {
  std::vector<ArgumentDescription> all;
  for (const CLI::Option* option : app_.get_options()) {
    if (option == app_.get_help_ptr()) continue;
    ArgumentDescription& argument = all.emplace_back();
    for (const std::string& name : option->get_snames()) argument.names.push_back("-" + name);
    for (const std::string& name : option->get_lnames()) argument.names.push_back("--" + name);
    if (option->get_expected_max() > 0)
      argument.value = argument.names.empty() ? option->get_name() : option->get_type_name();
    argument.help = option->get_description();
    argument.takes = what_it_takes(argument.value);
    argument.required = option->get_required();
    argument.repeated = option->get_expected_max() > 1;
    if (const auto offer = offers_.find(option->get_name()); offer != offers_.end()) {
      argument.takes = ArgumentDescription::Takes::word;
      argument.words = offer->second;
    }
  }
  return all;
}

ProgramDescription describe_program(std::vector<CommandInfo> commands) {
  ProgramDescription program{program_summary, exit_statuses};
  for (CommandInfo& info : commands) {
    CLI::App app;
    Arguments arguments{app};
    info.command->declare(arguments);
    program.commands.push_back({info.name, info.summary, arguments.described()});
  }
  return program;
}

ExitStatus dispatch(std::vector<CommandInfo> commands, int argc, char** argv) {
  serve_if_guest();
  prepare_console();
  report_running_out_of_memory(static_cast<int>(ExitStatus::no_verdict));
  set_program_name(argc > 0 ? argv[0] : "notspot");
  try {
    return parse_and_run(commands, argc, argv);
  } catch (const InputError& error) {
    print_error(error.diagnostic());
    return ExitStatus::bad_input;
  } catch (const std::exception& error) {
    print_error(diagnostic_of(error));
    return ExitStatus::no_verdict;
  }
}

}  // namespace notspot
