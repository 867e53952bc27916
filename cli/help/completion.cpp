#include <fmt/core.h>

#include <algorithm>
#include <cctype>

#include "base/text/text.h"
#include "cli/help/description.h"
#include "report/quoting.h"

namespace notspot {
namespace {

using Takes = ArgumentDescription::Takes;

std::string completer_name(std::string name) {
  std::ranges::replace_if(
      name, [](unsigned char c) { return !std::isalnum(c); }, '_');
  return "_" + name;
}

std::string backslashed(std::string_view text, std::string_view specials) {
  std::string out;
  for (const char c : text) {
    if (specials.find(c) != std::string_view::npos) out += '\\';
    out += c;
  }
  return out;
}

// Empty where nothing can be offered.
std::string compgen_arguments(const ArgumentDescription& argument) {
  if (argument.takes == Takes::word) return "-W '" + joined(argument.words, " ") + "'";
  return argument.takes == Takes::file ? "-f" : argument.takes == Takes::folder ? "-d" : "";
}

std::string bash_case(const CommandDescription& command) {
  std::vector<std::string> options{"--help"};
  std::string values;
  std::string positional;
  for (const ArgumentDescription& argument : command.arguments) {
    options.insert(options.end(), argument.names.begin(), argument.names.end());
    if (argument.names.empty() && positional.empty()) positional = compgen_arguments(argument);
    if (argument.names.empty() || argument.takes == Takes::nothing) continue;
    values += fmt::format("        {}) offer=({}) options= ;;\n", joined(argument.names, " | "),
                          compgen_arguments(argument));
  }
  return fmt::format(R"(    {})
      offer=({}) options='{}'
      case $previous in
{}      esac
      ;;
)",
                     command.name, positional, joined(options, " "), values);
}

constexpr std::string_view bash_script = R"({0}() {{
  local word=${{COMP_WORDS[COMP_CWORD]}} previous=${{COMP_WORDS[COMP_CWORD - 1]}} command offer=() options
  # Bash splits --option=value at the sign.
  if [[ $word == = ]]; then word=; elif [[ $previous == = ]]; then previous=${{COMP_WORDS[COMP_CWORD - 2]}}; fi
  ((COMP_CWORD == 1)) || command=${{COMP_WORDS[1]}}
  case ${{command-}} in
    '') offer=(-W '{2}') options='--help --version' ;;
{3}  esac
  if [[ -n ${{options-}} && ($word == -* || ${{#offer[@]}} == 0 && -z $word) ]]; then offer=(-W "$options"); fi
  COMPREPLY=()
  ((${{#offer[@]}})) || return 0
  [[ ${{offer[0]}} == -W ]] || compopt -o filenames 2>/dev/null
  mapfile -t COMPREPLY < <(compgen "${{offer[@]}}" -- "$word")
}}
complete -F {0} {1}
)";

std::string zsh_value(const ArgumentDescription& argument) {
  if (argument.takes == Takes::nothing) return {};
  const std::string action = argument.takes == Takes::word ? "(" + joined(argument.words, " ") + ")"
                             : argument.takes == Takes::file   ? "_files"
                             : argument.takes == Takes::folder ? "_files -/"
                                                               : " ";
  return ":" + backslashed(argument.value, ":") + ":" + action;
}

std::string zsh_case(const CommandDescription& command) {
  std::string specs = " '--help[Print the help]'";
  for (const ArgumentDescription& argument : command.arguments) {
    const std::string_view again = argument.repeated ? "*" : "";
    if (argument.names.empty())
      specs += " \\\n      " + shell_word(fmt::format("{}{}", again, zsh_value(argument)));
    for (const std::string& name : argument.names) {
      const std::string_view joint = argument.takes == Takes::nothing ? ""
                                     : name.starts_with("--")         ? "="
                                                                      : "+";
      specs += " \\\n      " +
               shell_word(fmt::format("{}{}{}[{}]{}", again, name, joint,
                                      backslashed(argument.help, "\\[]:"), zsh_value(argument)));
    }
  }
  return fmt::format("    {}) _arguments{} ;;\n", command.name, specs);
}

constexpr std::string_view zsh_script = R"(#compdef {1}

{0}() {{
  local -a subcommands=({2}
  )
  if ((CURRENT == 2)); then
    _describe command subcommands
    return
  fi
  shift words
  ((CURRENT--))
  case $words[1] in
{3}  esac
}}

# The file may be found on fpath, or sourced.
if [[ $funcstack[1] == {0} ]]; then {0} "$@"; else compdef {0} {1}; fi
)";

std::string fish_word(std::string_view text) { return "'" + backslashed(text, "\\'") + "'"; }

std::string fish_argument(const ArgumentDescription& argument) {
  std::string line;
  for (const std::string& name : argument.names)
    line += name.starts_with("--") ? " -l " + name.substr(2) : " -s " + name.substr(1);
  if (!argument.names.empty() && argument.takes != Takes::nothing)
    line += argument.takes == Takes::file ? " -r" : " -x";
  if (argument.takes == Takes::file) line += " -F";
  if (argument.takes == Takes::folder) line += " -a '(__fish_complete_directories)'";
  if (argument.takes == Takes::word) line += " -a " + fish_word(joined(argument.words, " "));
  return line + " -d " + fish_word(argument.help);
}

}  // namespace

std::string bash_completion(const ProgramDescription& program, const std::string& name) {
  std::vector<std::string> names;
  std::string cases;
  for (const CommandDescription& command : program.commands) {
    names.push_back(command.name);
    cases += bash_case(command);
  }
  return fmt::format(bash_script, completer_name(name), shell_word(name), joined(names, " "),
                     cases);
}

std::string zsh_completion(const ProgramDescription& program, const std::string& name) {
  std::string names;
  std::string cases;
  for (const CommandDescription& command : program.commands) {
    names += "\n    " + shell_word(command.name + ":" + command.summary);
    cases += zsh_case(command);
  }
  return fmt::format(zsh_script, completer_name(name), shell_word(name), names, cases);
}

std::string fish_completion(const ProgramDescription& program, const std::string& name) {
  const std::string complete = "complete -c " + fish_word(name);
  const std::string in_command = "_" + completer_name(name) + "_command_is";
  std::string script = fmt::format(
      "function {1}\n    set -l words (commandline -opc)\n    test \"$words[2]\" = "
      "\"$argv[1]\"\nend\n"
      "{0} -f\n{0} -l help -d 'Print the help'\n{0} -n {1} -l version -d 'Print the version'\n",
      complete, in_command);
  for (const CommandDescription& command : program.commands) {
    script += fmt::format("{} -n {} -a {} -d {}\n", complete, in_command, command.name,
                          fish_word(command.summary));
    for (const ArgumentDescription& argument : command.arguments) {
      if (argument.names.empty() && argument.takes == Takes::text) continue;
      script += fmt::format("{} -n '{} {}'{}\n", complete, in_command, command.name,
                            fish_argument(argument));
    }
  }
  return script;
}

}  // namespace notspot
