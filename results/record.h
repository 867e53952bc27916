// What a campaign leaves behind.
#pragma once

#include <filesystem>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "base/random.h"
#include "history/judgement.h"
#include "model/trial.h"

namespace notspot {

// Positions in CampaignResults::trials, both included.
struct TrialRange {
  std::size_t first = 0;
  std::size_t last = 0;
  bool operator==(const TrialRange&) const = default;
};

struct NotedPacket {
  std::string direction;
  std::string kind;
  std::size_t bytes = 0;
  Duration delay{};  // Since the return.
};

struct RunPackets {
  std::vector<NotedPacket> after_return;  // The first few after the first return from a crossing.
  // Those at which the first and the second outage began, if any: "downlink CONNACK".
  std::string cut;
  std::string second_cut;
};

// Something that a run did, and that another might do too.
struct Sighting {
  std::string kind;  // "line", "sequence", "packets" or "nearness".
  std::string text;
  int degree = 0;  // The same thing to a higher degree is new again.
};

// All that is needed to make a derived trial again.
struct Derivation {
  std::string parent;
  std::string vary;  // As variation_yaml writes it.
};

// One run of one trial: an entry of the log.
struct Record {
  std::size_t number = 0;  // From 1.
  std::size_t trial = 0;   // Its position in CampaignResults::trials.
  std::string name;
  std::string rule;  // The rule or strategy that picked it.
  Seed seed = 0;
  Judgement judgement;
  std::string error;                 // Why the verdict is `error`.
  std::vector<std::string> covered;  // Nothing for a run that ended in an error.
  double percent = 0;                // Of the criterion's items, covered up to this record.
  Duration execution{};              // Simulated.
  std::string history;               // A path relative to the result folder.
  std::vector<std::string> path;     // Each step's name, "link-down" and "link-up", as they came.
  // The longest that a device took, once its link was back, to have a reading stored.
  Duration response{};
  // The other eligible trials, as those that came or went since the same rule's previous record.
  std::vector<TrialRange> related_changes;
  std::vector<std::string> reported;  // The items that programs said they covered.
  RunPackets packets;
  std::vector<Sighting> novelties;       // What no earlier run of the campaign did.
  std::optional<Derivation> derivation;  // In the first record of a derived trial.
  // For each link in `path`, whose it was. Empty where the steps and links are all one device's.
  std::vector<std::string> link_devices;
};

enum class Ending { unfinished, exhausted, budget, fail_fast, interrupted, stop_when };

// The budget where none is given.
inline constexpr std::size_t default_runs_per_trial = 3;
inline constexpr std::size_t default_runs_to_derive = 300;  // More, where rules derive trials.

// The pack `default` was once what is now `cover-first`. A campaign keeps the one it began with.
enum class DefaultRules { cover_first = 1, hunting };

class OutcomeTally;

struct CampaignResults {
  std::filesystem::path folder;
  Scenario scenario;
  Seed seed = 1;
  std::string strategy;
  std::vector<Trial> trials;  // Those that are listed, then derived ones as they first ran.
  std::vector<Record> records;
  Ending ending = Ending::unfinished;
  std::size_t budget = 0;               // The most runs that were allowed.
  std::optional<Duration> time_budget;  // On the wall clock.
  std::string version;  // Of the notspot that wrote the folder, where it was read from one.
  std::shared_ptr<const OutcomeTally> dropped;  // Runs that `records` no longer holds, if any.
  DefaultRules default_rules = DefaultRules::hunting;
  std::vector<Scenario> further;      // After the first, in a campaign over several. See parts.h.
  std::filesystem::path part_folder;  // Within `folder`, where these are one scenario's part.
};

std::vector<const Scenario*> scenarios_of(const CampaignResults& results);
const Scenario& scenario_of(const CampaignResults& results, const Trial& trial);
const Scenario& scenario_of(const CampaignResults& results, const Record& record);

// How many of the trials, which come first, the scenarios themselves list.
std::size_t listed_trials(const CampaignResults& results);
inline bool has_derived_trials(const CampaignResults& results) {
  return !results.trials.empty() && !results.trials.back().parent.empty();
}
// The results as they were before the first run.
CampaignResults without_runs(const CampaignResults& results);

// Adds a stored record, and its trial if that was derived. Throws a std::exception unless it fits.
void add_stored_record(CampaignResults& results, Record record);

std::string_view to_string(Ending ending);
std::optional<Ending> ending_named(std::string_view name);

// Whether it acted out its whole trial.
inline bool ran_to_its_end(const Record& record) {
  return record.judgement.verdict != Verdict::error && !record.judgement.cut_short;
}

std::size_t failed_checks(const Record& record);

// The positions of the other trials that were eligible when this record's was picked.
std::vector<std::size_t> related_trials(const CampaignResults& results, const Record& record);

}  // namespace notspot
