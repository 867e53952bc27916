#include "controller/narrowing/shrink.h"

#include <fmt/core.h>

#include <algorithm>

#include "base/system/files.h"
#include "base/text/text.h"
#include "controller/narrowing/bisection.h"
#include "controller/narrowing/candidates.h"
#include "controller/narrowing/short_paths.h"
#include "controller/single_run.h"
#include "controller/workers/interruption.h"

namespace notspot {
namespace {

using namespace std::chrono_literals;

constexpr Seed seeds_to_try = 4;
constexpr std::size_t paths_to_try = 24;
constexpr int margins_to_try = 3;

std::set<Check> failures_in(const Judgement& judgement) {
  std::set<Check> checks;
  for (const Finding& finding : judgement.findings)
    if (finding.verdict == Verdict::fail) checks.insert(finding.check);
  return checks;
}

Duration longest_outage_of(const Reduction& reduction) {
  Duration longest{};
  for (const auto& [outage, length] : outage_lengths(reduction))
    longest = std::max(longest, length);
  return longest;
}

class Shrinker {
 public:
  Shrinker(const CampaignResults& results, const Record& failed, Candidates& candidates,
           const ExecutorFactory& make_executor, const ShrinkOptions& options)
      : scenario_{results.scenario},
        process_{scenario_.process},
        zones_{find_zones(process_, scenario_.threshold)},
        // What keeps the original from running is an error, not a failure that went away.
        traits_{traits_for(*make_executor(scenario_, zones_), scenario_)},
        trial_{results.trials.at(failed.trial)},
        failed_{failed},
        candidates_{candidates},
        options_{options} {
    const std::set<Check> failures = failures_in(failed.judgement);
    result_.check = options.check;
    if (!options.check && !failures.empty()) result_.check = *failures.begin();
    result_.before =
        size_of_run(scenario_, trial_.variation, failed.execution, results.folder / failed.history);
    result_.before.steps = step_names(process_, trial_.test.path.steps);
  }

  std::optional<Shrunk> run(const std::filesystem::path& file) {
    try {
      if (!reproduce()) return std::nullopt;
      longest_at_first_ = longest_outage_of(current_);
      // One gain can open the way to another: a shorter outage may need fewer devices.
      for (std::string before; before != best_->yaml;) {
        before = best_->yaml;
        drop_devices();
        drop_variation_parts();
        shorten_path();
        drop_outages();
        shorten_outages();
      }
    } catch (const OutOfRuns&) {
      result_.finished = false;
    } catch (const Interrupted&) {
      if (!best_) throw;
      result_.finished = false;
      result_.interrupted = true;
    }
    if (!best_) return std::nullopt;
    save(file);  // What follows takes minutes.
    try {
      if (!traits_.repeatable() && !result_.interrupted) result_.failed_again = make_reliable();
    } catch (const Interrupted&) {
      result_.interrupted = true;
    }
    save(file);
    result_.runs = candidates_.runs();
    return result_;
  }

 private:
  bool fails_alike(const std::optional<CandidateRun>& candidate) const {
    if (!candidate || candidate->judgement.verdict != Verdict::fail) return false;
    return result_.check ? failures_in(candidate->judgement).contains(*result_.check)
                         : !candidate->judgement.remark.empty();
  }

  bool adopt(const Reduction& reduction, const std::string& gain) {
    const std::optional<CandidateRun>& candidate = candidates_.run(reduction, result_.seed);
    if (!fails_alike(candidate)) return false;
    current_ = reduction;
    best_ = candidate;
    if (options_.on_smaller) options_.on_smaller(gain);
    return true;
  }

  // First with only the crossings' outages, and failing that with the others written out.
  bool reproduce() {
    const Path& path = trial_.test.path;
    std::vector<Duration> lengths;
    if (const auto length = trial_.variation.outage)
      lengths.assign(crossings_of(path, zones_).size(), *length);
    const Reduction plain{path, stages_along(process_, zones_, path, lengths),
                          without_part(trial_.variation, "outage")};
    Reduction transcribed = plain;
    const Schedule schedule = make_schedule(scenario_, zones_, trial_, failed_.seed);
    transcribed.stages = transcribe(process_, schedule);
    transcribed.transcribed = true;
    Reduction fieldless = transcribed;
    fieldless.stages = transcribe(process_, with_field_as_planned(schedule));
    fieldless.without_field = true;
    for (result_.seed = 1; result_.seed <= seeds_to_try; ++result_.seed)
      if (adopt(plain, "the failure comes back") ||
          (scenario_.outages != OutageMode::zones &&
           adopt(transcribed, "the failure comes back, with its sampled outages")) ||
          (!schedule.field_outages.empty() &&
           adopt(fieldless, "the failure comes back, with its outages as steps")))
        return true;
    return false;
  }

  void drop_devices() {
    const std::vector<Device>& devices = scenario_.devices;
    const auto back_end = std::ranges::find_if(devices, [](auto& device) { return !device.link; });
    for (DeviceId id = 0; id < devices.size(); ++id) {
      const Device& device = devices[id];
      if (device.fleet && device.fleet->first != id) continue;
      const std::string& name = declared_name(device);
      const auto known = current_.fleet_counts.find(name);
      std::size_t count = device.fleet ? device.fleet->count : 1;
      if (known != current_.fleet_counts.end()) count = known->second;
      // Without its server any software would fail, for a reason that is of no interest.
      const bool needed =
          (!device.link && (&device == &*back_end || !device.deployment.programs.empty())) ||
          std::ranges::count(current_.path.steps, id,
                             [&](StepId step) { return process_.steps[step].device; }) > 0;
      if (count == 0 || (!needed && adopt_count(name, 0))) continue;
      for (std::size_t passing = 0; passing + 1 < count;) {
        const std::size_t middle = passing == 0 ? 1 : (passing + count) / 2;
        (adopt_count(name, middle) ? count : passing) = middle;
      }
    }
  }

  // A check that only begins to fail now shows that the device was part of the machinery.
  bool adopt_count(const std::string& device, std::size_t count) {
    Reduction fewer = current_;
    fewer.fleet_counts[device] = count;
    const std::optional<CandidateRun>& candidate = candidates_.run(fewer, result_.seed);
    return candidate &&
           (count > 0 || std::ranges::includes(failures_in(best_->judgement),
                                               failures_in(candidate->judgement))) &&
           adopt(fewer, count == 0 ? "without " + device : fmt::format("{} of {}", count, device));
  }

  void drop_variation_parts() {
    for (const VariationPart& part : variation_parts(current_.variation)) {
      Reduction plainer = current_;
      plainer.variation = without_part(plainer.variation, part.key);
      adopt(plainer, "without " + part.label);
    }
  }

  // Another path's crossings get the length of the longest outage so far.
  bool adopt_first_of(const std::vector<Path>& paths) {
    longest_tried_ = std::max(longest_tried_, longest_outage_of(current_));
    return std::ranges::any_of(paths, [&](const Path& path) {
      Reduction shorter = current_;
      shorter.path = path;
      const std::vector<Duration> lengths(crossings_of(path, zones_).size(), longest_tried_);
      shorter.stages = stages_along(process_, zones_, path, lengths);
      return adopt(shorter, "a path of " + counted(path.steps.size(), "step"));
    });
  }

  void shorten_path() {
    if (current_.transcribed) return;
    const ShortPaths shortest =
        shortest_test_paths(process_, zones_, current_.path.steps.size(), paths_to_try);
    result_.shortest_path = !crossings_of(current_.path, zones_).empty() &&
                            (adopt_first_of(shortest.paths) || shortest.all);
    if (result_.shortest_path) return;
    while (adopt_first_of(short_cuts(process_, zones_, current_.path, paths_to_try))) {
    }
  }

  // Delta debugging: in large groups first, and in the end one by one.
  void drop_outages() {
    for (std::size_t group = outage_lengths(current_).size(); group > 1;) {
      group = (group + 1) / 2;
      for (std::size_t first = 0;;) {
        const std::map<std::size_t, Duration> lengths = outage_lengths(current_);
        if (first >= lengths.size()) break;
        std::set<std::size_t> dropped;
        for (auto entry = std::next(lengths.begin(), static_cast<std::ptrdiff_t>(first));
             entry != lengths.end() && dropped.size() < group; ++entry)
          dropped.insert(entry->first);
        const std::size_t left = lengths.size() - dropped.size();
        if (left == 0 ||
            !adopt(without_outages(current_, process_, dropped), counted(left, "outage")))
          first += group;
      }
    }
  }

  void shorten_outages() {
    // A run against the wall clock takes minutes, and its timing is not exact anyway.
    const double close_enough = traits_.on_wall_clock ? 0.9 : 1;
    const Duration shortest_outage = traits_.on_wall_clock ? 1s : 100ms;
    for (auto [outage, failing] : outage_lengths(current_)) {
      Duration passing{};
      const auto grid = [&](Duration length) -> Duration {
        return length > 2s ? 1s : shortest_outage;
      };
      // A length that an earlier round settled needs only its neighbour tried again.
      std::optional<Duration> next =
          settled_.contains(failing) ? failing - grid(failing) : shortest_outage;
      for (; next && passing < *next && *next < failing &&
             to_seconds(passing) < to_seconds(failing) * close_enough;
           next = length_between(passing, failing, grid(failing))) {
        const bool fails = adopt(with_outage_length(current_, outage, *next),
                                 "an outage of " + format_duration(*next));
        (fails ? failing : passing) = *next;
      }
      settled_.insert(failing);
    }
  }

  bool fails_twice(const Reduction& reduction) {
    for (int run = 0; run < 2; ++run)
      if (!fails_alike(candidates_.run(reduction, result_.seed, true))) return false;
    return true;
  }

  // Bisection ends at the very edge, where the timing of real programs decides. So the result must
  // fail twice more, and its outages grow, up to the longest of the original, until it does.
  bool make_reliable() {
    Reduction reduction = current_;
    for (int margins = 0; margins <= margins_to_try; ++margins) {
      if (fails_twice(reduction)) {
        best_ = candidates_.run(reduction, result_.seed);
        return true;
      }
      const std::map<std::size_t, Duration> lengths = outage_lengths(reduction);
      for (const auto& [outage, length] : lengths) {
        const Duration longer = length + std::chrono::ceil<std::chrono::seconds>(length / 4);
        if (length < longest_at_first_)
          reduction = with_outage_length(reduction, outage, std::min(longer, longest_at_first_));
      }
      if (outage_lengths(reduction) == lengths) break;
    }
    return false;
  }

  void save(const std::filesystem::path& file) {
    result_.after = best_->size;
    result_.judgement = best_->judgement;
    result_.file = file;
    write_file_atomically(
        file,
        fmt::format("# Run {} ({}), shrunk. {}{}.\n{}", failed_.number, printable(failed_.name),
                    result_.check ? fmt::format("It fails {}", to_string(*result_.check))
                                  : "A program crashes in it",
                    result_.seed == 1 ? "" : fmt::format(" with --seed {}", result_.seed),
                    best_->yaml));
  }

  const Scenario& scenario_;
  const Process& process_;
  Zones zones_;
  ExecutorTraits traits_;
  const Trial& trial_;
  const Record& failed_;
  Candidates& candidates_;
  const ShrinkOptions& options_;

  Reduction current_;
  std::optional<CandidateRun> best_;
  Duration longest_at_first_{};
  Duration longest_tried_{};
  std::set<Duration> settled_;
  Shrunk result_;
};

}  // namespace

std::optional<Shrunk> shrink(const CampaignResults& results, const Record& failed,
                             const ExecutorFactory& make_executor,
                             const std::filesystem::path& folder,
                             const std::filesystem::path& scratch, const ShrinkOptions& options) {
  const Interruption interruption;
  Candidates candidates{results, make_executor, folder, scratch, options};
  return Shrinker{results, failed, candidates, make_executor, options}.run(folder / shrunk_file);
}

}  // namespace notspot
