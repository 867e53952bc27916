// All that the editor holds, and the calls that the page makes on it. It is kept here, not in the
// page, so that reloading the page loses nothing.
#pragma once

#include <atomic>
#include <chrono>
#include <map>
#include <memory>
#include <mutex>
#include <string>

#include "editor/document.h"
#include "editor/runner.h"
#include "editor/suites.h"

namespace notspot::editor {

class Workspace {
 public:
  // Only while the process has one thread. Throws InputError.
  Workspace(const std::filesystem::path& file, const RunSettings& settings);

  // One of the `Calls` of editor/page/protocol.ts, from any thread. Throws InputError.
  Json call(const std::string& name, const Json& request);

  // The report in one of the result folders that this workspace wrote. Throws InputError.
  std::string report(const std::string& folder);

  // Ends the search or run that is going on, and any later one.
  void close() { closed_ = true; }
  std::optional<std::filesystem::path> rescue();

 private:
  using SuitePointer = std::shared_ptr<const HeldSuite>;
  class Working;

  // A scenario as one suite sees it, with that suite's test cases.
  struct Subject {
    Scenario scenario;
    std::vector<TestCase> tests;
  };

  Json state() const;
  Json analysis(std::optional<Scenario> scenario) const;
  Json findings(const Draft& draft) const;
  void change(const std::string& name, const Json& request);
  void search(const std::string& name, const Json& request);
  Json run(const Json& request);
  Json plan(const Json& request);
  SuitePointer suite_of(const Json& request) const;
  Subject subject_of(const Draft& draft, const SuitePointer& suite, const std::string& test);
  bool wrote(const std::string& folder) const;

  Document document_;
  RunSettings settings_;
  Runner runner_;

  std::mutex mutex_;  // Never held during a search or a run.
  std::vector<std::string> result_folders_;
  std::shared_ptr<const Json> last_result_;
  std::size_t revision_ = 0;
  std::string work_;  // What is going on, if anything.
  std::chrono::steady_clock::time_point work_began_;

  std::mutex generating_;
  std::pair<std::string, std::vector<TestCase>> usual_tests_;  // After what they were made from.

  std::atomic<bool> stop_ = false;
  std::atomic<bool> closed_ = false;
};

}  // namespace notspot::editor
