#include "cli/ttcn3/commands.h"

#include <fmt/core.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "base/system/files.h"
#include "base/text/text.h"
#include "cli/console.h"
#include "cli/exit_status.h"
#include "cli/run_json.h"
#include "cli/scratch_folder.h"
#include "cli/ttcn3/titan_executor.h"
#include "controller/in_turn.h"
#include "controller/rules/tree_file.h"
#include "importers/ttcn/modules.h"
#include "report/digest.h"
#include "report/quoting.h"
#include "report/terminal.h"
#include "results/output_folder.h"

namespace notspot {
namespace {

void append_indented(std::string& xml, const Tree& tree, std::size_t depth) {
  const std::string margin(std::min<std::size_t>(depth, 40), ' ');
  const auto is_leaf = [](const Tree& child) { return child.children.empty(); };
  if (std::ranges::all_of(tree.children, is_leaf)) {
    xml += margin + tree_xml(tree) + "\n";
    return;
  }
  xml += fmt::format("{}<{}>\n", margin, tree.label);
  for (const Tree& child : tree.children) append_indented(xml, child, depth + 1);
  xml += fmt::format("{}</{}>\n", margin, tree.label);
}

// Empty where there is none. Times always differ.
std::string difference_between(const Record& logged, const Record& again) {
  if (logged.judgement.verdict != again.judgement.verdict)
    return fmt::format("the verdict was {}, and is now {}", to_string(logged.judgement.verdict),
                       to_string(again.judgement.verdict));
  const auto [before, after] = std::ranges::mismatch(logged.path, again.path);
  if (before == logged.path.end() && after == again.path.end()) return {};
  return fmt::format("event {} was '{}', and is now '{}'", before - logged.path.begin() + 1,
                     before == logged.path.end() ? "(the end)" : *before,
                     after == again.path.end() ? "(the end)" : *after);
}

}  // namespace

void import_testcases(const std::vector<Source>& sources, const std::string& out,
                      std::vector<Diagnostic> warnings, bool json) {
  for (const Source& source : sources)
    if (!is_ttcn3(source))
      throw InputError{
          {source.file()}, "this is not TTCN-3, as another of the files is", "import it by itself"};
  const Ttcn3Modules modules = read_ttcn3_modules(sources);
  warnings.insert(warnings.end(), modules.warnings.begin(), modules.warnings.end());
  if (modules.testcases.empty())
    warnings.push_back({{sources.front().file()}, "there is no testcase"});

  std::string xml = "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<tests>\n";
  for (const Testcase& testcase : modules.testcases) append_indented(xml, testcase.tree, 1);
  write_file_atomically(out, xml + "</tests>\n");

  std::vector<std::string> said;
  for (const Diagnostic& warning : warnings) {
    print_warning(warning);
    said.push_back(to_string(warning, "warning"));
  }
  if (json)
    return print_json({{"format", "ttcn3"},
                       {"out", out},
                       {"testcases", modules.testcases.size()},
                       {"warnings", said}});
  print(fmt::format("Read TTCN-3.\nWrote {}: {}.\nNext: {} select 'tc//receive' --tests {}\n",
                    printable(out), counted(modules.testcases.size(), "testcase"), program_name(),
                    shell_path(out)));
}

ExitStatus replay_testcase(const CampaignResults& results, const Record& logged,
                           const std::optional<std::string>& out, bool json) {
  std::optional<OutputFolder> kept;
  std::optional<ScratchFolder> scratch;
  const auto executor = make_titan_executor(results.scenario, results.seed, {}, results.folder);
  const std::filesystem::path place =
      absolute(out ? kept.emplace(OutputChoice{out}, "replay").path() : scratch.emplace().path());
  executor->prepare(place);

  Record again = logged;
  for (std::size_t i = 0; i < logged.number; ++i) {
    const Record& record = results.records[i];
    const RunFiles files{place / std::filesystem::path{record.history}.filename()};
    const auto observed = run_in_turn(*executor, results.trials[record.trial], record.seed, files);
    if (!observed) throw std::runtime_error{"the replay was interrupted"};
    again.judgement = observed->judgement;
    again.error = observed->error;
    again.path = observed->path;
    again.covered = observed->covered;
  }

  const std::string difference = difference_between(logged, again);
  if (json) {
    nlohmann::ordered_json document = run_json(results, again);
    document["identical"] = difference.empty();
    if (!difference.empty()) document["difference"] = difference;
    if (kept) document["folder"] = *out;
    print_json(document);
  } else {
    const Terminal terminal{use_colour()};
    std::string text = terminal.bold(fmt::format("Run {} ({})", logged.number, logged.name));
    if (logged.number > 1)
      text += ", after the " + counted(logged.number - 1, "run") + " before it";
    text += "\n\n";
    for (const std::string& event : again.path) text += "  " + wrapped(event, 2);
    if (!cause_of(again).empty()) text += "\n" + wrapped(cause_of(again), 0);
    print(text + "\n" +
          (difference.empty()
               ? terminal.verdict_line(again.judgement.verdict,
                                       "The messages and the verdict are those of the logged run.")
               : terminal.verdict_line(Verdict::error, "The replay differs: " + difference + ".")));
  }
  return difference.empty() ? exit_status_of(again.judgement.verdict) : ExitStatus::no_verdict;
}

}  // namespace notspot
