#include "cli/shrinking.h"

#include <fmt/core.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "base/system/scratch_folder.h"
#include "base/text/text.h"
#include "cli/console.h"
#include "controller/single_run.h"
#include "executors/factory.h"
#include "results/folder_layout.h"
#include "results/parts.h"

namespace notspot {
namespace {

nlohmann::ordered_json size_json(const TrialSize& size) {
  auto outages = nlohmann::ordered_json::array();
  for (const ObservedOutage& outage : size.outages)
    outages.push_back({{"device", outage.device},
                       {"at", to_seconds(outage.begin)},
                       {"seconds", to_seconds(outage.length)}});
  return {{"steps", size.steps},
          {"outages", std::move(outages)},
          {"devices", size.devices},
          {"variation", to_string(size.variation)},
          {"seconds", to_seconds(size.length)}};
}

}  // namespace

std::optional<Shrunk> shrink_on_emulator(const CampaignResults& results, const Record& failed,
                                         const std::filesystem::path& folder,
                                         const ShrinkOptions& options) {
  const ScratchFolder scratch;
  return shrink(results, failed, executor_factory({.replayed = own_folder(results)}), folder,
                scratch.path(), options);
}

std::map<std::size_t, Shrunk> shrink_examples(const CampaignResults& results,
                                              const Digest& digest) {
  // Failures that nobody asked for are what deriving is for, so none of those is left out.
  const bool thorough = has_derived_trials(results);
  const std::size_t most_groups = thorough ? digest.troubles.size() : 6;
  std::map<std::size_t, Shrunk> examples;
  std::set<std::size_t> tried;
  for (const Trouble& trouble : digest.troubles) {
    const Record& example = *trouble.example;
    if (trouble.verdict != Verdict::fail || tried.size() == most_groups) break;
    if (!tried.insert(example.number).second) continue;
    ShrinkOptions options{.most_runs = 60};
    if (thorough)
      print_note(fmt::format("Shrinking run {} ({}).", example.number, printable(example.name)));
    else
      options.most_simulated = std::chrono::hours{6};
    if (!trouble.checks.empty()) options.check = trouble.checks.front();
    const auto folder = results.folder / shrunk_folder / std::to_string(example.number);
    std::optional<Shrunk> shrunk;
    // The campaign's verdict stands, whatever becomes of this.
    try {
      create_directories(folder);
      shrunk = shrink_on_emulator(results, example, folder, options);
    } catch (const Interrupted&) {
      break;
    } catch (const std::exception& error) {
      print_warning({{}, fmt::format("run {} was not shrunk: {}", example.number, error.what())});
    }
    if (std::error_code ignored; !shrunk) remove_all(folder, ignored);
    if (shrunk && examples.emplace(example.number, *shrunk).first->second.interrupted) break;
  }
  return examples;
}

std::string size_phrase(const TrialSize& size) {
  std::string phrase =
      counted(size.steps.size(), "step") + ", " + counted(size.outages.size(), "outage");
  if (!size.outages.empty()) {
    const auto [shortest, longest] = std::ranges::minmax(size.outages, {}, &ObservedOutage::length);
    phrase += (shortest.length == longest.length ? " of " : " of up to ") +
              format_duration(longest.length);
  }
  if (const Variation kind = without_part(size.variation, "outage"); kind != Variation{})
    phrase += " (" + to_string(kind) + ")";
  return phrase + ", " + counted(size.devices.size(), "device");
}

std::string command_to_run(const Shrunk& shrunk) {
  return shrunk_command({.program = program_name()}, {.file = shrunk.file, .seed = shrunk.seed});
}

nlohmann::ordered_json shrunk_json(const Shrunk& shrunk) {
  nlohmann::ordered_json document = size_json(shrunk.after);
  auto checks = nlohmann::ordered_json::object();
  for (const Finding& finding : shrunk.judgement.findings)
    checks[std::string{to_string(finding.check)}] = to_string(finding.verdict);
  document["checks"] = std::move(checks);
  if (shrunk.check) document["check"] = to_string(*shrunk.check);
  document["scenario"] = shrunk.file.string();
  document["seed"] = shrunk.seed;
  document["runs"] = shrunk.runs;
  document["finished"] = shrunk.finished;
  document["shortest_path"] = shrunk.shortest_path;
  if (shrunk.failed_again) document["failed_again"] = *shrunk.failed_again;
  document["before"] = size_json(shrunk.before);
  return document;
}

}  // namespace notspot
