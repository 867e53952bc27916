// Keeps each rule's eligible trials up to date as the log grows.
#pragma once

#include <memory>
#include <optional>
#include <string_view>
#include <vector>

#include "base/formats/tree.h"
#include "base/random.h"
#include "controller/rules/index_set.h"
#include "controller/rules/rule.h"

namespace notspot {

// Trials, records and rules go by their positions, from 0. It knows nothing of what trees hold.
class RuleEngine {
 public:
  explicit RuleEngine(const std::vector<Rule>& rules);
  ~RuleEngine();

  // Whether any rule could see a child of the root with this label. Trees may leave out the others.
  bool looks_at(std::string_view label) const;

  // Each of these comes before the first record.
  void add_trial(const Tree& trial);
  // One that belongs to the next record, and is taken back with it.
  void add_derived_trial(const Tree& trial);
  void add_record(const Tree& record);
  // Takes back all but the first `records` records.
  void keep_records(std::size_t records);

  // The trials that satisfy the rule, or the records where it judges those.
  IndexSet eligible(std::size_t rule);
  // The same for one of the terms that stand outside the rule's braces.
  IndexSet eligible(std::size_t rule, TermId term);

  // Follows the rule's preferences. `seed` decides only a random one. `ties` gets how many trials
  // each preference left.
  std::optional<std::size_t> pick(std::size_t rule, IndexSet among, Seed seed,
                                  std::vector<std::size_t>* ties = nullptr);

 private:
  class Network;
  std::unique_ptr<Network> network_;
};

}  // namespace notspot
