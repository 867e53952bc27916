// Keeps each rule's eligible trials up to date as the log grows.
#pragma once

#include <memory>
#include <string_view>
#include <vector>

#include "controller/rules/index_set.h"
#include "controller/rules/rule.h"
#include "controller/rules/tree.h"

namespace notspot {

class RuleEngine {
 public:
  explicit RuleEngine(const std::vector<Rule>& rules);
  ~RuleEngine();

  // Whether any rule could see a node with this label. Trees may leave out what none can.
  bool looks_at(std::string_view label) const;

  // Every trial comes before the first record.
  void add_trial(const Tree& trial);
  void add_record(const Tree& record);
  // Takes back all but the first `records` records.
  void keep_records(std::size_t records);

  // Trials and rules go by their positions, from 0.
  IndexSet eligible(std::size_t rule);

 private:
  class Network;
  std::unique_ptr<Network> network_;
  std::size_t trials_ = 0;
};

}  // namespace notspot
