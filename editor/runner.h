// Runs test cases for the editor. A campaign forks its workers, which a process with threads must
// not do, so campaigns run in a helper process that is forked before the server starts.
#pragma once

#include <functional>
#include <memory>
#include <string>

#include "base/system/descriptor.h"
#include "controller/executor.h"
#include "editor/draft.h"

namespace notspot::editor {

struct RunSettings {
  ExecutorFactory make_executor;
  Seed seed = 1;
  std::string program = "notspot";  // How the commands that it suggests begin.
  // For going on with the campaign in a folder. By default it is `make_executor`.
  std::function<ExecutorFactory(const std::filesystem::path&)> make_executor_after;
  // What making the executor would warn of, or throw, as far as the scenario alone tells.
  std::function<std::vector<Diagnostic>(const Scenario&, const Zones&)> check;
  std::vector<std::string> fault_names;
};

struct RunOrder {
  bool by_rules = false;  // Otherwise each variation of each test case runs once.
  bool one_pick = false;
  std::string after;  // The folder of the campaign that the pick is added to, if not to a new one.
};

class Runner {
 public:
  // Only while the process has one thread.
  explicit Runner(const RunSettings& settings);
  ~Runner();
  Runner(const Runner&) = delete;
  Runner& operator=(const Runner&) = delete;

  // Returns a `RunResult` of editor/page/protocol.ts. One call at a time. Throws InputError.
  Json run(const Scenario& scenario, const std::vector<TestCase>& tests,
           const std::function<bool()>& should_stop, const RunOrder& order = {});

 private:
  Descriptor channel_;
  int process_ = 0;
};

}  // namespace notspot::editor
