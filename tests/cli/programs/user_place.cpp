#include "tests/cli/programs/user_place.h"

#include <unistd.h>

#include <fstream>
#include <sstream>
#include <thread>

#include "base/system/files.h"
#include "history/history_file.h"
#include "results/folder_layout.h"

namespace notspot::testing {

std::string UserRun::said() const {
  std::istringstream words{out + err};
  std::string text;
  for (std::string word; words >> word;) text += word + " ";
  return text;
}

History UserRun::history(std::size_t number) const {
  return read_history(results / history_path(number));
}

History UserRun::events(std::string_view kind, std::size_t number) const {
  History found = history(number);
  std::erase_if(found, [&](const Event& event) { return event.kind != kind; });
  return found;
}

std::string UserRun::kept(const std::string& name) const {
  return read_bytes(results / "runs/0001/programs" / name);
}

UserPlace::UserPlace() {
  permissions(folder_.path(), std::filesystem::perms::all);
  copy(notspot_program(), *this / "notspot");
  permissions(*this / "notspot", std::filesystem::perms{0755});
  create_directory(*this / "guest");
  copy(notspot_program().parent_path() / "guest/linux", *this / "guest/linux");
  for (const char* name : {"guest", "guest/linux"})
    permissions(*this / name, std::filesystem::perms{0755});
}

std::string UserPlace::write(const std::string& name, const std::string& content) const {
  std::string file = folder_.write(name, content);
  std::filesystem::permissions(file, std::filesystem::perms{0644});
  return file;
}

void UserPlace::start(const std::string& name, const Words& arguments, const Words& wrapper) {
  Words command{"sh", "-c", R"(echo $$ >"$0.pid" && exec "$@")", name};
  if (geteuid() == 0)
    command.insert(command.end(), {"setpriv", "--reuid=65534", "--regid=65534", "--clear-groups"});
  command.insert(command.end(), {"env", "PATH=/usr/bin:/bin"});
  command.insert(command.end(), wrapper.begin(), wrapper.end());
  command.emplace_back("./notspot");
  command.insert(command.end(), arguments.begin(), arguments.end());
  const SubprocessOptions options{.folder = folder_.path(), .time_limit = std::chrono::minutes{4}};
  runs_[name] = std::async(std::launch::async, run_subprocess, command, options);
  std::this_thread::sleep_for(std::chrono::milliseconds{100});  // Starting is what takes a core.
}

void UserPlace::start_file(const std::string& name, const std::string& scenario,
                           const Words& options, const Words& wrapper) {
  Words arguments{"run", scenario, "--out", name};
  arguments.insert(arguments.end(), options.begin(), options.end());
  start(name, arguments, wrapper);
}

void UserPlace::start_yaml(const std::string& name, const std::string& yaml, const Words& options,
                           const Words& wrapper) {
  write(name + ".yaml", yaml);
  start_file(name, name + ".yaml", options, wrapper);
}

int UserPlace::process_of(const std::string& name) const {
  int process = 0;
  if (!eventually([&] { return !(std::ifstream{*this / (name + ".pid")} >> process).fail(); }))
    throw std::runtime_error{name + " never started"};
  return process;
}

UserRun UserPlace::result(const std::string& name) const {
  return {runs_.at(name).get(), *this / name};
}

std::string short_journey(const std::string& truck, const std::string& cloud) {
  return "devices:\n  truck: {link: plain, " + truck + "}\n  cloud: {" + cloud + R"(}
process:
  start: road
  steps: {road: {duration: 1s}, tunnel: {duration: 1s, outage: 1}, depot: {duration: 1s}}
  transitions: [road -> tunnel -> depot]
recover: 1s
max-lag: 1min
)";
}

bool eventually(const std::function<bool()>& condition) {
  for (int tries = 0; tries < 1200; ++tries) {
    if (condition()) return true;
    std::this_thread::sleep_for(std::chrono::milliseconds{50});
  }
  return false;
}

}  // namespace notspot::testing
