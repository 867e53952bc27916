#include "cli/resumption.h"

#include <fmt/core.h>

#include "base/text/text.h"
#include "base/version.h"
#include "model/scenario_reader.h"
#include "results/manifest.h"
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
std::string difference_from(const CampaignResults& earlier, const Resumption::Given& given) {
  const ScenarioSource& source = earlier.scenario.source;
  if (given.scenario.source.text != source.text)
    return fmt::format("was begun when {} had another text", source.file);
  if (given.scenario.source.overrides != source.overrides)
    return source.overrides.empty() ? "has no --set"
                                    : "has --set " + joined(source.overrides, " --set ");
  if (given.scenario.source.attached != source.attached)
    return "was begun when its traces or routes had another content";
  if (given.seed.value_or(earlier.seed) != earlier.seed)
    return fmt::format("has --seed {}", earlier.seed);
  if (given.strategy.value_or(earlier.strategy) != earlier.strategy)
    return "has --strategy " + earlier.strategy;
  return {};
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

  const ScenarioSource source = given.scenario.source;
  if (source.overrides.empty() && source.text == earlier->scenario.source.text)
    given.scenario = parse_scenario({source.file, source.text, earlier->scenario.source.overrides});
  if (const std::string difference = difference_from(*earlier, given); !difference.empty())
    throw InputError{{folder.string()},
                     "the campaign in this folder " + printable(difference),
                     "resume it as it was begun, or start another with a new --out"};
  earlier->scenario = std::move(given.scenario);
  return Resumption{std::move(claimed), std::move(*earlier)};
}

}  // namespace notspot
