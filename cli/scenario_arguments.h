// The arguments of every command that reads a scenario.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "base/random.h"
#include "cli/command.h"
#include "model/scenario.h"

namespace notspot {

class ScenarioArguments {
 public:
  // SCENARIO, --set, --threshold and --criterion.
  void declare(Arguments& arguments);
  // Before `declare`: SCENARIO may be given more than once.
  void allow_several() { allow_several_ = true; }
  // Otherwise `load` refuses a scenario that has no process.
  void allow_ttcn3() { allow_ttcn3_ = true; }
  // `further` are the overrides that other options stand for.
  Scenario load(const std::vector<std::string>& further = {}) const;
  Scenario load_nth(std::size_t position, const std::vector<std::string>& further) const;
  std::size_t count() const { return files_.size(); }

 private:
  std::vector<std::string> files_{std::string{}};
  std::vector<std::string> overrides_;
  std::optional<std::string> threshold_;
  std::optional<std::string> criterion_;
  bool allow_ttcn3_ = false;
  bool allow_several_ = false;
};

class SeedArgument {
 public:
  void declare(Arguments& arguments);
  Seed value() const;
  std::optional<Seed> given() const { return text_ ? std::optional{value()} : std::nullopt; }

 private:
  std::optional<std::string> text_;
};

}  // namespace notspot
