#include <fmt/core.h>

#include <algorithm>

#include "base/text/text.h"
#include "report/quoting.h"
#include "report/terminal.h"
#include "report/wiring.h"

namespace notspot {
namespace {

std::string matched_rows(const Terminal& terminal, const std::string& what,
                         const MatchedLines& matched, std::size_t most_examples) {
  std::string out = fmt::format("  {:>10}  {}\n", counted(matched.lines, "line"), printable(what));
  for (std::size_t i = 0; i < std::min(matched.examples.size(), most_examples); ++i)
    out += fmt::format("{:16}{}\n", "",
                       terminal.faint(printable(shortened(matched.examples[i], 120))));
  return out;
}

std::string program_rows(const Terminal& terminal, const ProgramMatches& program) {
  std::string rows;
  bool idle_pattern = false;
  for (const PatternMatches& pattern : program.patterns) {
    rows += matched_rows(terminal, pattern.event + ": " + pattern.match, pattern.matched, 2);
    idle_pattern |= pattern.matched.lines == 0;
  }
  if (program.json.lines > 0) rows += matched_rows(terminal, "events in JSON", program.json, 2);
  // They are what a pattern that matched nothing must be held against.
  if (program.unmatched.lines > 0)
    rows += matched_rows(terminal, "no event", program.unmatched, idle_pattern ? 5 : 1);
  return terminal.bold(printable(program.program + " on " + program.device)) + "\n" +
         (rows.empty() ? "  printed nothing\n" : rows);
}

std::string titled_list(const std::string& title, const std::vector<std::string>& items) {
  constexpr std::size_t most_items = 12;
  if (items.empty()) return {};
  std::string out = "\n" + title + "\n";
  for (std::size_t i = 0; i < std::min(items.size(), most_items); ++i)
    out += "  - " + wrapped(items[i], 4);
  if (items.size() > most_items) out += fmt::format("  and {} more\n", items.size() - most_items);
  return out;
}

}  // namespace

std::string wiring_summary(const Wiring& wiring, const RunFiles& files, bool colour) {
  const Terminal terminal{colour};
  std::string out;
  for (const ProgramMatches& program : wiring.programs) out += program_rows(terminal, program);
  std::vector<std::string> readings;
  readings.reserve(wiring.readings.size());
  for (const ReadingsSeen& seen : wiring.readings)
    readings.push_back(fmt::format("{} produced {}, and {} stored", seen.device, seen.produced,
                                   counted(seen.stored, "was", "were")));
  out += titled_list(terminal.bold("Readings"), readings);
  out += titled_list(terminal.bold("Notes"), wiring.notes);
  out += titled_list(terminal.tinted(Verdict::fail, "Problems"), wiring.problems);
  return out + "\nOutput: " + printable((files.folder() / "programs").string()) + "\n\n" +
         terminal.verdict_line(wiring.outcome.verdict, wiring.outcome.reason);
}

}  // namespace notspot
