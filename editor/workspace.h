// All that the editor holds, and the calls that the page makes on it. It is kept here, not in the
// page, so that reloading the page loses nothing.
#pragma once

#include <atomic>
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

  Json state() const;
  Json analysis(std::optional<Scenario> scenario) const;
  Json poll();
  void change(const std::string& name, const Json& request);
  Json work(const std::string& name, const Json& request);
  SuitePointer suite_of(const Json& request) const;

  Document document_;
  Seed seed_;
  Runner runner_;

  std::mutex mutex_;  // Never held during a search or a run.
  std::map<int, SuitePointer> suites_;
  int suites_made_ = 0;
  std::vector<std::string> result_folders_;
  std::size_t revision_ = 0;
  bool conflict_ = false;

  std::mutex working_;
  std::atomic<bool> stop_ = false;
  std::atomic<bool> closed_ = false;
};

}  // namespace notspot::editor
