#include "cli/resumption.h"

#include <fmt/core.h>

#include <algorithm>
#include <fstream>
#include <iterator>

#include "base/system/ns3_version.h"
#include "base/text/text.h"
#include "base/version.h"
#include "cli/console.h"
#include "emulator/programs/files.h"
#include "model/scenario_reader.h"
#include "results/folder_layout.h"
#include "results/manifest.h"
#include "results/parts.h"
#include "results/result_folder.h"
#include "results/stored_format.h"

namespace notspot {
namespace {

// A campaign may be killed while it lays out its folder, and then its log is not yet readable.
std::optional<CampaignResults> results_so_far(const std::filesystem::path& folder) {
  const bool has_run = exists(folder / history_path(1));
  try {
    CampaignResults results = load_results(folder);
    if (has_run || !results.records.empty()) return results;
  } catch (const NewerFormat&) {
    throw;
  } catch (const InputError&) {
    if (has_run || exists(folder / report_file)) throw;
  }
  return std::nullopt;
}

// In words that follow "the campaign in this folder". Empty where there is none.
std::string difference_from(const ScenarioSource& source, const ScenarioSource& given) {
  if (given.text != source.text)
    return fmt::format("was begun when {} had another text", source.file);
  if (given.overrides != source.overrides)
    return source.overrides.empty() ? "has no --set"
                                    : "has --set " + joined(source.overrides, " --set ");
  std::map<std::string, std::string> changed;
  std::ranges::set_symmetric_difference(given.attached, source.attached,
                                        std::inserter(changed, changed.end()));
  if (!changed.empty())
    return fmt::format("was begun when '{}' had another content",
                       printable(changed.begin()->first));
  return {};
}

std::string difference_from(const CampaignResults& earlier, const Resumption::Given& given) {
  if (given.further.size() != earlier.further.size())
    return "has " + counted(earlier.further.size() + 1, "scenario");
  if (given.seed.value_or(earlier.seed) != earlier.seed)
    return fmt::format("has --seed {}", earlier.seed);
  if (given.strategy.value_or(earlier.strategy) != earlier.strategy)
    return "has --strategy " + earlier.strategy;
  return {};
}

bool have_same_bytes(const std::filesystem::path& one, const std::filesystem::path& other) {
  using Bytes = std::istreambuf_iterator<char>;
  std::ifstream first{one, std::ios::binary};
  std::ifstream second{other, std::ios::binary};
  return std::equal(Bytes{first}, Bytes{}, Bytes{second}, Bytes{});
}

// The runs go on with the folder's copy, so their verdict says nothing of a program that has
// changed.
void compare_files(const std::filesystem::path& folder, const Resumption::Given& given,
                   std::size_t part) {
  namespace fs = std::filesystem;
  const fs::path kept =
      (given.further.empty() ? folder : folder / part_path(part)) / program_files_folder;
  if (!is_directory(kept)) return;
  const auto warn = [&](const std::string& what) {
    print_warning({{folder.string()},
                   what + "; the runs get the 'files' that the campaign began with",
                   "to test the present ones, start another with a new --out"});
  };
  std::map<fs::path, fs::path> sources;
  try {
    sources = file_sources(part == 0 ? given.scenario : given.further[part - 1], folder);
  } catch (const InputError& error) {
    return warn(error.diagnostic().message);
  }

  std::vector<std::string> added_or_gone;
  for (const auto& [name, source] : sources) {
    std::error_code ignored;
    if (is_directory(source) || equivalent(source, given.junit.value_or(""), ignored)) continue;
    if (!is_regular_file(kept / name))
      added_or_gone.push_back(name);
    else if (!have_same_bytes(source, kept / name))
      throw InputError{
          {folder.string()},
          fmt::format("the campaign in this folder was begun when '{}' had another content",
                      printable(name.string())),
          "resume it as it was begun, or start another with a new --out"};
  }
  for (const auto& entry : fs::recursive_directory_iterator{kept})
    if (const fs::path name = entry.path().lexically_relative(kept);
        entry.is_regular_file() && !sources.contains(name))
      added_or_gone.push_back(name);
  std::ranges::sort(added_or_gone);
  if (!added_or_gone.empty())
    warn("files have come or gone: " + printable(abridged(added_or_gone, 3)));
}

}  // namespace

std::optional<Resumption> Resumption::of(const std::filesystem::path& folder, Given given) {
  if (!holds_results(folder)) return std::nullopt;
  OutputFolder claimed{{.folder = folder, .resume = true}, "run"};
  std::optional<CampaignResults> earlier = results_so_far(folder);
  if (!earlier) return std::nullopt;

  if (earlier->version != version())
    throw InputError{
        {folder.string()},
        fmt::format("the campaign in this folder was begun by notspot {}, and this is {}",
                    earlier->version, version()),
        "'log' and 'compare' still read it; run it afresh with a new --out"};
  if (const std::string then = recorded_ns3_version(folder), now = loaded_ns3_version();
      !then.empty() && then != now)
    throw InputError{
        {folder.string()},
        fmt::format("the campaign in this folder was begun on ns-{}, and this is ns-{}",
                    printable(then), now),
        "'log' and 'compare' still read it; run it afresh with a new --out"};

  const auto refuse_any = [&](const std::string& difference) {
    if (difference.empty()) return;
    throw InputError{{folder.string()},
                     "the campaign in this folder " + printable(difference),
                     "resume it as it was begun, or start another with a new --out"};
  };
  refuse_any(difference_from(*earlier, given));
  for (std::size_t part = 0; part <= given.further.size(); ++part) {
    Scenario& then = part == 0 ? earlier->scenario : earlier->further[part - 1];
    Scenario& now = part == 0 ? given.scenario : given.further[part - 1];
    if (now.source.overrides.empty() && now.source.text == then.source.text)
      now = parse_scenario({now.source.file, now.source.text, then.source.overrides});
    refuse_any(difference_from(then.source, now.source));
    compare_files(folder, given, part);
    then = std::move(now);
  }
  return Resumption{std::move(claimed), std::move(*earlier)};
}

}  // namespace notspot
