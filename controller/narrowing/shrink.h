// Makes a failed run as small as it can be while the same check still fails.
#pragma once

#include <filesystem>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "controller/executor.h"
#include "model/zones.h"
#include "results/record.h"

namespace notspot {

inline constexpr const char* shrunk_file = "shrunk.yaml";

struct ShrinkOptions {
  std::optional<Check> check;  // By default the first that failed.
  std::size_t most_runs = 200;
  std::optional<Duration> most_simulated;  // Counted once for each device with a link.
  std::function<void(const std::string& what)> on_smaller;
};

struct ObservedOutage {
  std::string device;
  Duration begin{};
  Duration length{};
};

struct TrialSize {
  std::vector<std::string> steps;  // A valid path of the original process.
  std::vector<ObservedOutage> outages;
  std::vector<std::string> devices;
  Variation variation;
  Duration length{};
};

struct Shrunk {
  std::optional<Check> check;  // None where the failure is a program's crash.
  TrialSize before;
  TrialSize after;
  Judgement judgement;
  std::filesystem::path file;
  Seed seed = 1;  // The --seed with which the file fails.
  std::size_t runs = 0;
  bool finished = true;  // Neither a limit nor Ctrl-C cut the search short.
  bool interrupted = false;
  bool shortest_path = false;        // Every shorter valid path was tried.
  std::optional<bool> failed_again;  // Of real programs, which may not do the same twice.
};

// Writes `shrunk_file`, and the files that it names, into `folder`; `scratch` is an empty folder.
// Nothing where the failure does not come back. Throws Interrupted if Ctrl-C comes before it does.
std::optional<Shrunk> shrink(const CampaignResults& results, const Record& failed,
                             const ExecutorFactory& make_executor,
                             const std::filesystem::path& folder,
                             const std::filesystem::path& scratch, const ShrinkOptions& options);

}  // namespace notspot
