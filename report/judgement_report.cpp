#include "report/judgement_report.h"

#include <fmt/core.h>

#include "base/text/text.h"
#include "history/measurements.h"
#include "report/quoting.h"
#include "report/terminal.h"

namespace notspot {
namespace {

constexpr std::size_t message_column = 32;

std::string finding_lines(const Finding& finding, const History& history,
                          const Terminal& terminal) {
  constexpr std::size_t most_problems = 3;
  std::string out = fmt::format(
      "{:<22}{}  {}", to_string(finding.check),
      terminal.tinted(finding.verdict, fmt::format("{:<8}", to_string(finding.verdict))),
      wrapped(finding.summary, message_column));
  const std::string margin(message_column, ' ');
  for (std::size_t i = 0; i < std::min(finding.problems.size(), most_problems); ++i) {
    // The summary has already told the first.
    if (i > 0) out += margin + wrapped(finding.problems[i].message, message_column);
    for (const std::size_t event : finding.problems[i].evidence)
      if (event < history.size())
        out += margin + "  " + terminal.faint(printable(describe_event(history[event]))) + "\n";
  }
  return out;
}

}  // namespace

std::string judgement_summary(const Judgement& judgement, const History& history, bool colour) {
  const Terminal terminal{colour};
  std::string out;
  for (const Finding& finding : judgement.findings)
    out += finding_lines(finding, history, terminal);
  if (!judgement.remark.empty()) out += "\n" + wrapped(judgement.remark, 0);
  if (!judgement.measurements.empty()) out += "\n";
  for (const auto& [name, value] : describe_measurements(judgement))
    out += fmt::format("{:<{}}{}\n", name, message_column, value);
  return out;
}

std::string describe_event(const Event& event) {
  constexpr std::size_t longest_value = 40;
  constexpr std::size_t longest_line = 200;
  std::string out = fmt::format("{} (t={})", format_clock(event.t), format_seconds(event.t));
  if (!event.device.empty()) out += " " + event.device;
  out += " " + event.kind;
  for (const Field& field : event.fields)
    out += " " + field.name + "=" + shortened(field.value, longest_value);
  return shortened(out, longest_line);
}

std::vector<std::pair<std::string, std::string>> describe_measurements(const Judgement& judgement) {
  std::vector<std::pair<std::string, std::string>> described;
  described.reserve(judgement.measurements.size());
  for (const auto& [name, value] : judgement.measurements)
    described.emplace_back(name, is_time_measurement(name) ? format_duration(from_seconds(value))
                                                           : fmt::format("{:.10g}", value));
  return described;
}

}  // namespace notspot
