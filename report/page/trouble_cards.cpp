#include "report/page/trouble_cards.h"

#include <fmt/core.h>

#include <algorithm>
#include <fstream>

#include "base/text/text.h"
#include "report/page/html.h"
#include "report/quoting.h"
#include "results/folder_layout.h"

namespace notspot {
namespace {

constexpr std::size_t most_cards = 40;
constexpr std::size_t most_runs_linked = 40;

// A finding's summary is of its first problem alone.
std::string whole_loss(const Record& record) {
  const auto count = [&](const char* name) {
    const auto found = record.judgement.measurements.find(name);
    return found == record.judgement.measurements.end() ? 0
                                                        : static_cast<std::size_t>(found->second);
  };
  if (count("readings-lost") == 0) return {};
  return fmt::format(
      "<p class=\"loss\">In all, this run lost <b>{} of {}</b>.</p>", count("readings-lost"),
      counted(count("readings-produced") + count("readings-never-logged"), "reading"));
}

std::string last_lines(const std::filesystem::path& file) {
  constexpr std::streamoff most_bytes = 1500;
  constexpr int most_lines = 6;
  std::ifstream stream{file, std::ios::binary | std::ios::ate};
  stream.seekg(std::max<std::streamoff>(0, stream.tellg() - most_bytes));
  std::vector<std::string> lines;
  for (std::string line; std::getline(stream, line);)
    lines.push_back(markup_text(shortened(line, 300)));
  if (lines.size() > most_lines) lines.erase(lines.begin(), lines.end() - most_lines);
  return joined(lines, "\n");
}

std::string program_output(const CampaignResults& results, const SummaryOptions& options,
                           const Record& record) {
  namespace fs = std::filesystem;
  constexpr std::size_t most_files = 6;
  const fs::path folder = RunFiles{results.folder / record.history}.folder() / "programs";
  std::set<fs::path> files;
  std::error_code missing;
  for (const fs::directory_entry& entry : fs::recursive_directory_iterator{folder, missing})
    if (entry.is_regular_file() && entry.file_size() > 0 && entry.path().extension() != ".json")
      files.insert(entry.path());
  if (files.empty()) return {};
  std::string out = fmt::format(
      "<p>The last that its programs printed, from <code>{}</code>:</p><div class=\"printed\">",
      markup_text(seen_from(options, folder).string()));
  std::size_t quoted = 0;
  for (const fs::path& file : files)
    if (quoted++ < most_files)
      out += fmt::format("<pre><b>{}</b>\n{}</pre>",
                         markup_text(file.lexically_relative(folder).string()), last_lines(file));
  return out + "</div>";
}

std::string trouble_card(const CampaignResults& results, const SummaryOptions& options,
                         const Trouble& trouble, const std::set<std::size_t>& shown) {
  const Record& example = *trouble.example;
  std::string out = fmt::format(
      "<article class=\"trouble {}\"><h3>{} {}</h3>\n<p>In <a href=\"#run-{}\">run {} "
      "({})</a>:</p><ul>",
      to_string(trouble.verdict), verdict_sign(trouble.verdict),
      markup_text(trouble_title(trouble)), example.number, example.number,
      markup_text(example.name));
  for (const std::string& cause : trouble_causes(trouble))
    out += "<li>" + markup_with_output(cause) + "</li>";
  out += "</ul>" + whole_loss(example) + program_output(results, options, example) +
         "<dl><dt>Replay</dt><dd>" + command_block(replay_command(results, options, example)) +
         "</dd>";
  if (trouble.verdict == Verdict::fail && example.judgement.cause != Cause::testcase)
    out += "<dt>Shrink</dt><dd>" + command_block(shrink_command_for(results, options, example)) +
           "</dd>";
  if (const auto shrunk = options.shrunk.find(example.number); shrunk != options.shrunk.end())
    out += "<dt>Shrunk to</dt><dd>" + markup_text(shrunk->second.size) + ": " +
           command_block(shrunk_command(options, shrunk->second)) + "</dd>";
  out += "</dl>";
  std::vector<std::size_t> others;
  for (const Record* run : trouble.runs)
    if (run != &example) others.push_back(run->number);
  if (!others.empty()) out += "<p class=\"faint\">Likewise " + run_links(others, shown) + "</p>";
  return out + "</article>\n";
}

}  // namespace

std::string run_links(const std::vector<std::size_t>& numbers, const std::set<std::size_t>& shown) {
  std::vector<std::string> links(numbers.size());
  for (std::size_t i = 0; i < std::min(numbers.size(), most_runs_linked); ++i)
    links[i] = shown.contains(numbers[i]) ? fmt::format(R"(<a href="#run-{0}">{0}</a>)", numbers[i])
                                          : std::to_string(numbers[i]);
  return (numbers.size() == 1 ? "run " : "runs ") + abridged(links, most_runs_linked);
}

std::string troubles_section(const CampaignResults& results, const SummaryOptions& options,
                             const Digest& digest, const std::set<std::size_t>& shown) {
  if (digest.troubles.empty()) return {};
  std::string out = "<section id=\"failures\"><h2>What went wrong</h2>\n";
  for (std::size_t i = 0; i < std::min(digest.troubles.size(), most_cards); ++i)
    out += trouble_card(results, options, digest.troubles[i], shown);
  if (digest.troubles.size() > most_cards)
    out += note_paragraph("The runs below hold " +
                          counted(digest.troubles.size() - most_cards, "more group") + ".");
  return out + note_paragraph("Type these commands in the folder of this report.") + "</section>\n";
}

std::string caveats_section(const CampaignResults& results, const Caveats& caveats,
                            const std::set<std::size_t>& shown) {
  if (caveats.totals().empty()) return {};
  std::map<std::string, std::vector<std::size_t>> runs_with;
  for (const Record& record : results.records) {
    const Caveats own{record.judgement, results.scenario.expect};
    for (const CaveatTotal& caveat : own.totals())
      runs_with[caveat.message].push_back(record.number);
  }
  std::string items;
  for (const CaveatTotal& caveat : caveats.totals()) {
    const std::vector<std::size_t>& runs = runs_with[caveat.message];
    items += fmt::format(
        "<li>{}{}. <span class=\"faint\">{}</span></li>\n", markup_text(describe(caveat)),
        runs.empty() ? "" : "; see " + run_links(runs, shown), markup_text(caveat.remedy));
  }
  return "<section id=\"caveats\"><h2>Not judged</h2>\n<ul>" + items + "</ul>\n</section>\n";
}

}  // namespace notspot
