// Runs real programs as an ordinary user would. Such runs mostly wait, so a test starts many of
// them side by side, and looks at them afterwards.
#pragma once

#include <functional>
#include <future>
#include <map>
#include <string>
#include <vector>

#include "base/system/subprocess.h"
#include "history/event.h"
#include "tests/support/places.h"

namespace notspot::testing {

using Words = std::vector<std::string>;

struct UserRun : SubprocessResult {
  std::filesystem::path results;

  // Standard output and error, with each run of white space as one space.
  std::string said() const;
  History history(std::size_t number = 1) const;
  History events(std::string_view kind, std::size_t number = 1) const;
  // A kept stream of the first run: "truck.sh.stdout".
  std::string kept(const std::string& name) const;
};

// A folder with a copy of notspot, since the checkout may be closed to other users.
class UserPlace {
 public:
  UserPlace();

  std::filesystem::path operator/(const std::string& name) const { return folder_.path() / name; }
  std::string write(const std::string& name, const std::string& content) const;

  // Runs notspot, by way of `wrapper` if there is one. `name` is what `result` knows it by.
  void start(const std::string& name, const Words& arguments, const Words& wrapper = {});
  // Runs the scenario with the results in the folder `name`.
  void start_file(const std::string& name, const std::string& scenario, const Words& options = {},
                  const Words& wrapper = {});
  // As start_file, for this YAML.
  void start_yaml(const std::string& name, const std::string& yaml, const Words& options = {},
                  const Words& wrapper = {});

  // Waits until it has started.
  int process_of(const std::string& name) const;
  // Waits until it has ended.
  UserRun result(const std::string& name) const;

 private:
  TempDir folder_;
  std::map<std::string, std::shared_future<SubprocessResult>> runs_;
};

// A scenario with a road, a tunnel and a depot of a second each, and a second more. `truck` and
// `cloud` are the keys of the two devices, in flow style. A busy machine makes no lag of note.
std::string short_journey(const std::string& truck, const std::string& cloud = "");

// Waits up to a minute for it to hold.
bool eventually(const std::function<bool()>& condition);

}  // namespace notspot::testing
