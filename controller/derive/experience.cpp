#include "controller/derive/experience.h"

#include <algorithm>

#include "model/variation_text.h"

namespace notspot {
namespace {

std::string family_of(const Trial& trial) {
  return trial_name(trial.test, without_part(trial.variation, "outage"));
}

template <class Counts, class Key>
void count_down(Counts& counts, const Key& key) {
  if (--counts.at(key) == 0) counts.erase(key);
}

}  // namespace

void Experience::add(const Trial& trial, const Record& record) {
  const Judgement& judgement = record.judgement;
  Run run{trial.name,      family_of(trial),  trial.scenario,
          trial.variation, judgement.verdict, harshness_of(trial, record)};
  if (run.verdict == Verdict::fail) {
    for (const Finding& finding : judgement.findings)
      if (finding.verdict == Verdict::fail) run.failed.emplace(to_string(finding.check));
    if (run.failed.empty() || judgement.cause == Cause::crash) run.failed.emplace();
    failures_.push_back(runs_.size());
  }
  by_name_[run.name].push_back(runs_.size());
  by_family_[run.family].push_back(runs_.size());
  ++times_seen_[{run.scenario, to_string(run.variation)}];
  for (const std::uint64_t pair : pairs_of(run.scenario, run.variation)) ++times_paired_[pair];
  runs_.push_back(std::move(run));
}

void Experience::keep(std::size_t runs) {
  for (; runs_.size() > runs; runs_.pop_back()) {
    const Run& run = runs_.back();
    if (run.verdict == Verdict::fail) failures_.pop_back();
    by_name_.at(run.name).pop_back();
    by_family_.at(run.family).pop_back();
    count_down(times_seen_, std::pair{run.scenario, to_string(run.variation)});
    for (const std::uint64_t pair : pairs_of(run.scenario, run.variation))
      count_down(times_paired_, pair);
  }
}

const std::vector<std::size_t>& Experience::runs_of(const std::string& name) const {
  static const std::vector<std::size_t> none;
  const auto found = by_name_.find(name);
  return found == by_name_.end() ? none : found->second;
}

bool Experience::has_seen(std::size_t scenario, const Variation& variation) const {
  return times_seen_.contains({scenario, to_string(variation)});
}

std::size_t Experience::untried_pairs(std::size_t scenario, const Variation& variation) {
  return std::ranges::count_if(pairs_of(scenario, variation),
                               [&](std::uint64_t pair) { return !times_paired_.contains(pair); });
}

std::vector<std::uint64_t> Experience::pairs_of(std::size_t scenario, const Variation& variation) {
  static const std::vector<std::string> keys = vary_key_names();
  const std::vector<VariationPart> parts = variation_parts(variation);
  std::vector<std::uint64_t> values;
  std::vector<std::uint64_t> pairs;
  for (const std::string& key : keys) {
    const auto part = std::ranges::find(parts, key, &VariationPart::key);
    const std::string value = part == parts.end() ? key : key + " " + part->label;
    const std::uint64_t number =
        value_numbers_.try_emplace({scenario, value}, value_numbers_.size()).first->second;
    for (const std::uint64_t earlier : values) pairs.push_back(earlier << 32 | number);
    values.push_back(number);
  }
  return pairs;
}

std::optional<Duration> Experience::halfway(const Trial& trial) const {
  const auto family = by_family_.find(family_of(trial));
  if (family == by_family_.end()) return std::nullopt;
  // It halves what is asked for, though sampling or a late cut may have made less of it.
  const auto length = [](const Run& run) {
    return run.variation.outage.value_or(run.harshness.outage);
  };
  Duration failing = Duration::max();
  for (const std::size_t position : family->second)
    if (const Run& run = runs_[position]; run.verdict == Verdict::fail)
      failing = std::min(failing, length(run));
  if (failing == Duration::max()) return std::nullopt;
  Duration passing{};
  for (const std::size_t position : family->second)
    if (const Run& run = runs_[position]; run.verdict == Verdict::pass && length(run) < failing)
      passing = std::max(passing, length(run));
  const Duration middle = std::chrono::floor<std::chrono::seconds>((passing + failing) / 2);
  if (middle <= passing || failing - passing <= failing / 20) return std::nullopt;
  return middle;
}

bool Experience::is_simplest_failure(const Trial& trial) const {
  const std::vector<std::size_t>& own = runs_of(trial.name);
  if (own.empty()) return false;
  const Run& latest = runs_[own.back()];
  std::set<std::string> unexplained = latest.failed;
  for (const std::size_t position : failures_)
    if (const Run& other = runs_[position];
        other.scenario == latest.scenario &&
        other.harshness.kinds.size() < latest.harshness.kinds.size() &&
        accounts_for(other.harshness, latest.harshness))
      for (const std::string& check : other.failed) unexplained.erase(check);
  return !unexplained.empty();
}

}  // namespace notspot
