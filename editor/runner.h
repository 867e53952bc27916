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
};

class Runner {
 public:
  // Only while the process has one thread.
  explicit Runner(const RunSettings& settings);
  ~Runner();
  Runner(const Runner&) = delete;
  Runner& operator=(const Runner&) = delete;

  // Runs each variation of the tests once, into a new result folder, and returns a `RunResult` of
  // editor/page/protocol.ts. One call at a time. Throws InputError.
  Json run(const Scenario& scenario, const std::vector<TestCase>& tests,
           const std::function<bool()>& should_stop);

 private:
  Descriptor channel_;
  int process_ = 0;
};

}  // namespace notspot::editor
