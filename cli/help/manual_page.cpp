#include <fmt/core.h>

#include <map>

#include "base/text/text.h"
#include "base/version.h"
#include "cli/help/description.h"

namespace notspot {
namespace {

std::string roff_text(std::string_view text) {
  static const std::map<char, std::string> escapes{{'\\', "\\e"}, {'-', "\\-"}, {'\'', "\\(aq"}};
  std::string out = text.starts_with('.') ? "\\&" : "";
  for (const char c : text) out += escapes.contains(c) ? escapes.at(c) : std::string{c};
  return out;
}

std::string roff_argument(const ArgumentDescription& argument, std::string_view separator) {
  std::vector<std::string> names;
  names.reserve(argument.names.size());
  for (const std::string& name : argument.names) names.push_back("\\fB" + roff_text(name) + "\\fR");
  if (argument.value.empty()) return joined(names, separator);
  return fmt::format("{}{}\\fI{}\\fR{}", joined(names, separator), names.empty() ? "" : " ",
                     roff_text(argument.value), argument.repeated ? "..." : "");
}

std::string roff_command(const CommandDescription& command) {
  std::string usage = "\\fBnotspot " + command.name + "\\fR";
  std::string list;
  bool has_options = false;
  for (const ArgumentDescription& argument : command.arguments) {
    if (argument.required) usage += " " + roff_argument(argument, "|");
    has_options = has_options || !argument.required;
    list += fmt::format(".TP\n{}\n{}.\n", roff_argument(argument, ", "), roff_text(argument.help));
    if (!argument.words.empty()) list += "One of " + roff_text(joined(argument.words)) + ".\n";
  }
  return fmt::format(".SS {}\n{}{}\n.PP\n{}.\n{}", command.name, usage,
                     has_options ? " [\\fIOPTIONS\\fR]" : "", roff_text(command.summary), list);
}

constexpr std::string_view manual_opening = R"(.TH NOTSPOT 1 "" "notspot {}" "User Commands"
.nh
.ad l
.SH NAME
notspot \- test IoT software under network outages
.SH SYNOPSIS
\fBnotspot\fR \fICOMMAND\fR [\fIARGUMENTS\fR]
.br
\fBnotspot\fR [\fICOMMAND\fR] \fB\-\-help\fR
.br
\fBnotspot \-\-version\fR
.SH DESCRIPTION
{}
A scenario describes a process as a graph in YAML, with an outage probability on each part.
notspot makes the shortest paths through its zones of limited connectivity, plays them on ns\-3,
and judges each run's history.
.SH COMMANDS
)";

constexpr std::string_view manual_closing = R"(.SH EXIT STATUS
{}.
.SH ENVIRONMENT
.TP
.B NO_COLOR
Switches colour off.
.TP
.B TTCN3_DIR
An Eclipse Titan to use in place of Debian's.
.SH FILES
Under the prefix of the installation, such as /usr:
.TP
.I share/notspot/scenarios
Example scenarios and studies.
.TP
.I share/doc/notspot/README.md
The start of the full manual.
.SH EXAMPLES
.nf
notspot run /usr/share/notspot/scenarios/warehouse.yaml
notspot init \-\-tunnel 20min
.fi
)";

}  // namespace

std::string manual_page(const ProgramDescription& program) {
  std::string page = fmt::format(manual_opening, version(), roff_text(program.summary));
  for (const CommandDescription& command : program.commands) page += roff_command(command);
  return page + fmt::format(manual_closing, roff_text(program.exit_statuses));
}

}  // namespace notspot
