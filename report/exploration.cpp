#include "report/exploration.h"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <set>

#include "base/text/text.h"
#include "model/variation_text.h"
#include "results/harshness.h"

namespace notspot {
namespace {

constexpr std::size_t most_values_named = 12;

// A kind of outage: one word of a key, or all the times or numbers of one.
struct OutageKindName {
  std::string key;
  std::string word;
  auto operator<=>(const OutageKindName&) const = default;  // NOLINT(modernize-use-nullptr)

  std::string text() const { return word.empty() ? key : key + ": " + word; }
};

template <class Choice>
void add_words(std::vector<OutageKindName>& kinds, const std::string& key, Choice last) {
  for (int n = 1; n <= static_cast<int>(last); ++n)
    kinds.push_back({key, std::string{to_string(static_cast<Choice>(n))}});
}

std::vector<OutageKindName> every_kind_of_outage() {
  std::vector<OutageKindName> kinds;
  for (const std::string& key : vary_key_names()) {
    if (key == "drop")
      add_words(kinds, key, Drop::portal);
    else if (key == "direction")
      add_words(kinds, key, Direction::downlink);
    else if (key == "return")
      add_words(kinds, key, Comeback::forgotten);
    else if (key != "outage")
      kinds.push_back({key});
  }
  return kinds;
}

bool did_nothing(const Record& record, const VariationPart& part) {
  const std::string start = fmt::format("'{}: ", part.key);
  return std::ranges::any_of(record.judgement.caveats, [&](const Caveat& caveat) {
    return caveat.name == "kinds-without-effect" && caveat.message.starts_with(start);
  });
}

// Empty if it can. A key that takes no time, such as `cut-on`, has the value in `samples`.
std::string why_scenario_lacks(const Scenario& scenario, const OutageKindName& kind) {
  const auto restarts = [](const Step& step) { return !step.actions.restart.empty(); };
  if (kind.key == "restart")
    return scenario.vary.restart == Vary{}.restart &&
                   std::ranges::none_of(scenario.process.steps, restarts)
               ? "the scenario names none; list one under 'vary.restart'"
               : "";
  const std::map<std::string, std::string> samples{{"power-on", "offline"},
                                                   {"cut-on", "send"},
                                                   {"cut-at", "before-1"},
                                                   {"second-cut-at", "before-1"}};
  const auto sample = samples.find(kind.key);
  YamlNode value{YamlNode::Kind::scalar, kind.word};
  if (kind.word.empty()) value.text = sample == samples.end() ? "1s" : sample->second;
  try {
    read_vary_item({kind.key, {}, value}, scenario);
  } catch (const InapplicableValue& refusal) {
    const Diagnostic& why = refusal.diagnostic();
    return why.hint.starts_with("leave") ? why.message : why.message + "; " + why.hint;
  }
  return {};
}

class Explorer {
 public:
  explicit Explorer(const CampaignResults& results) : scenario_{results.scenario} {
    for (const Trial& trial : results.trials) unrun_tests_.insert(trial.test.id);
    for (const Record& record : results.records) add(results.trials[record.trial], record);
  }

  Exploration describe() const {
    Exploration said;
    describe_lengths(said);
    std::vector<std::string> unreached;
    std::map<std::string, std::vector<std::string>> words;
    for (const OutageKindName& kind : kinds_) {
      if (const auto tried = values_.find(kind); tried != values_.end())
        words[kind.key].insert(words[kind.key].end(), tried->second.begin(), tried->second.end());
      else if (idle_.contains(kind))
        said.not_tried.push_back(kind.text() + " (it had no effect in any run)");
      else if (const std::string why = why_scenario_lacks(scenario_, kind); !why.empty())
        said.not_tried.push_back(fmt::format("{} ({})", kind.text(), why));
      else
        unreached.push_back(kind.text());
    }
    for (const std::string& key : vary_key_names())
      if (words.contains(key))
        said.tried.push_back(key + ": " + abridged(words.at(key), most_values_named));
    if (!unreached.empty())
      said.not_tried.push_back(joined(unreached) + " (no run with a verdict had these)");
    describe_pairs(said);
    if (!unrun_tests_.empty())
      said.not_tried.push_back(
          "the test cases " +
          abridged({unrun_tests_.begin(), unrun_tests_.end()}, most_values_named));
    return said;
  }

 private:
  void add(const Trial& trial, const Record& record) {
    const Verdict verdict = record.judgement.verdict;
    if (verdict != Verdict::pass && verdict != Verdict::fail) return;
    unrun_tests_.erase(trial.test.id);
    if (const Duration length = harshness_of(trial, record).outage; length > Duration::zero())
      lengths_.insert(length);
    std::vector<OutageKindName> earlier;
    for (const VariationPart& part : variation_parts(without_part(trial.variation, "outage"))) {
      OutageKindName kind{std::string{part.key}, part.value};
      if (std::ranges::count(kinds_, kind) == 0) kind.word.clear();
      if (did_nothing(record, part)) {
        idle_.insert(kind);
        continue;
      }
      const std::string& value =
          part.key == "restart" || part.key == "cut-on" ? part.value : part.yaml;
      if (std::ranges::count(values_[kind], value) == 0) values_[kind].push_back(value);
      for (const OutageKindName& other : earlier) pairs_.emplace(other, kind);
      earlier.push_back(kind);
    }
  }

  void describe_lengths(Exploration& said) const {
    const Duration promised = scenario_.expect.cache_holds_for;
    const Duration longest = lengths_.empty() ? Duration::zero() : *lengths_.rbegin();
    if (lengths_.size() == 1) said.tried.push_back("outages of " + format_duration(longest));
    if (lengths_.size() > 1)
      said.tried.push_back(fmt::format("outages of {} lengths, from {} to {}", lengths_.size(),
                                       format_duration(*lengths_.begin()),
                                       format_duration(longest)));
    said.not_tried.push_back(longest < promised
                                 ? fmt::format("outages over {}, though the scenario promises {}",
                                               format_duration(longest), format_duration(promised))
                                 : fmt::format("outages over {} (raise 'expect.cache-holds.for')",
                                               format_duration(longest)));
  }

  void describe_pairs(Exploration& said) const {
    std::size_t possible = 0;
    for (const auto& one : values_)
      for (const auto& other : values_) possible += one.first.key < other.first.key ? 1 : 0;
    if (!pairs_.empty())
      said.tried.push_back(fmt::format("{} of the {} of these kinds, together in one run",
                                       pairs_.size(), counted(possible, "pair")));
    if (pairs_.size() < possible)
      said.not_tried.push_back(counted(possible - pairs_.size(), "pair") + " of the kinds above");
  }

  const Scenario& scenario_;
  std::vector<OutageKindName> kinds_ = every_kind_of_outage();
  std::set<std::string> unrun_tests_;
  std::set<Duration> lengths_;
  std::map<OutageKindName, std::vector<std::string>> values_;  // In the order of their first runs.
  std::set<OutageKindName> idle_;
  std::set<std::pair<OutageKindName, OutageKindName>> pairs_;
};

}  // namespace

Exploration exploration_of(const CampaignResults& results) {
  return has_derived_trials(results) ? Explorer{results}.describe() : Exploration{};
}

}  // namespace notspot
