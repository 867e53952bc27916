// The suites in the side tree. They hold steps by name, and are reviewed against each new model.
#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <string>

#include "editor/draft.h"
#include "generator/saved_suite.h"

namespace notspot::editor {

struct HeldSuite {
  std::string title;  // What follows its criterion: its algorithm, or the file that it came from.
  SavedSuite saved;
  // Where `saved.overrides` fixes them; otherwise the suite follows the scenario.
  std::optional<Criterion> criterion;
  std::optional<double> threshold;
  Suite made;              // What the search found. Its bound holds only while `basis` does.
  std::string basis;       // All of the model that the search saw.
  Criteria more_criteria;  // After `criterion`.
  std::string file;        // Its name among the project's suites.
  std::string text;        // What that file holds, once it is saved.
};

struct SuiteOrder {
  std::string criterion;
  std::string algorithm;
  std::function<bool()> should_stop;
};

// All of the model that a search sees.
std::string basis_of(const Scenario& scenario);
void fix_criteria(HeldSuite& suite, const Criteria& criteria);

// Each throws InputError.
void refuse_oversize(const SavedSuite& suite);
HeldSuite make_suite(const Scenario& scenario, const SuiteOrder& order, Seed seed);
// Keeps the valid test cases, and adds what they miss.
HeldSuite renew_suite(const Scenario& scenario, const HeldSuite& old,
                      const std::function<bool()>& should_stop, Seed seed);
HeldSuite open_suite(const Scenario& scenario, const std::string& name, const std::string& content);

// With the new names that the page's edits give to steps and transitions.
std::shared_ptr<const HeldSuite> following_edits(const std::shared_ptr<const HeldSuite>& suite,
                                                 const Json& edits);

// With the suite's own criterion, threshold and limits.
Scenario scenario_for(Scenario scenario, const HeldSuite& suite);
// All of them, or the one named. Throws InputError for one that is obsolete.
std::vector<TestCase> valid_tests(const Scenario& scenario, const Zones& zones,
                                  const HeldSuite& suite, const std::string& only = {});

// With no scenario, the test cases are neither valid nor obsolete.
Json suite_json(const std::optional<Scenario>& scenario, const HeldSuite& suite);
// `format` is json, csv, xml, txt, dot or svg. A picture shows `test`, or else the first.
std::string export_suite(const Scenario& scenario, const HeldSuite& suite,
                         const std::string& format, const std::string& test);

}  // namespace notspot::editor
