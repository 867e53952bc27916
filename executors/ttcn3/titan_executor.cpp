#include "executors/ttcn3/titan_executor.h"

#include <fmt/core.h>

#include <algorithm>

#include "base/system/files.h"
#include "base/system/scratch_folder.h"
#include "base/system/subprocess.h"
#include "base/text/text.h"
#include "controller/workers/interruption.h"
#include "controller/workers/testcase_observation.h"
#include "emulator/preflight.h"
#include "emulator/programs/files.h"
#include "emulator/programs/preflight.h"
#include "executors/ttcn3/titan_build.h"
#include "executors/ttcn3/titan_run.h"
#include "history/testcase_events.h"
#include "importers/ttcn/modules.h"
#include "model/titan_config.h"
#include "results/folder_layout.h"

namespace notspot {
namespace {

namespace fs = std::filesystem;

constexpr const char* suite_program = "notspot-suite";

// Beside the scenario, or else as gather_files laid it out.
fs::path suite_file(const Scenario& scenario, const fs::path& name, const fs::path& gathered = {}) {
  if (gathered.empty()) return fs::path{scenario.source.file}.parent_path() / name;
  const fs::path normal = name.lexically_normal();
  return gathered / (normal.is_absolute() || *normal.begin() == ".." ? normal.filename() : normal);
}

Ttcn3Modules modules_of(const Scenario& scenario, const fs::path& gathered = {}) {
  std::vector<Diagnostic> warnings;
  std::vector<Source> sources;
  for (const Located<std::string>& name : scenario.ttcn3->modules)
    sources.push_back(read_source(suite_file(scenario, name.value, gathered), warnings));
  Ttcn3Modules modules = read_ttcn3_modules(sources);
  modules.warnings.insert(modules.warnings.begin(), warnings.begin(), warnings.end());
  return modules;
}

Scenario with_modules_read(Scenario scenario, const ExecutorOptions& options) {
  if (scenario.ttcn3->testcases.empty()) read_modules(scenario, options);
  return scenario;
}

class TitanExecutor final : public Executor {
 public:
  TitanExecutor(const Scenario& given, const ExecutorOptions& options)
      : scenario_{with_modules_read(given, options)}, suite_{*scenario_.ttcn3}, options_{options} {
    if (options.pcap) throw InputError{{"--pcap"}, "this does not go with 'ttcn3'", "leave it out"};
    if (options.replayed.empty())
      check_files(scenario_, options.out);
    else
      files_ = options.replayed / program_files_folder;
    require_titan();
    if (suite_.device) {
      preflight(scenario_, {});
      preflight_programs(scenario_, false, files_);
    }
    if (suite_.config)
      config_ = read_titan_config(*suite_.config, [this](const fs::path& name) {
        const fs::path kept = suite_file(scenario_, name, files_);
        // The first release kept no copy of what was included by its absolute path.
        return name.is_absolute() && !exists(kept) ? name : kept;
      });
    TitanBuild build{.flags = suite_.flags, .say = options.say};
    build.parallel =
        suite_.parallel ? *suite_.parallel : modules_of(scenario_, files_).creates_components;
    for (const auto& name : suite_.modules)
      build.modules.push_back(suite_file(scenario_, name.value, files_));
    for (const auto& name : suite_.sources)
      build.sources.push_back(suite_file(scenario_, name.value, files_));
    build_suite(build, scratch_.path() / suite_program);

    command_ = {"env", "TZ=UTC0"};
    fs::path starter = "ttcn3_start";
    if (const char* root = std::getenv("TTCN3_DIR"); root && *root) {
      command_.push_back("TTCN3_DIR=" + fs::absolute(root).string());
      starter = fs::absolute(root) / "bin" / starter;
    }
    if (build.parallel) command_.insert(command_.end(), {starter, "-ip", "127.0.0.1"});
    command_.insert(command_.end(), {fmt::format("./{}", suite_program), titan_config_file});
  }

  // With no devices, the system under test is whatever listens on this machine.
  ExecutorTraits traits() const override {
    return {.repeats = Repeats::path,
            .may_run_ahead = false,
            .can_be_shrunk = false,
            .on_wall_clock = true,
            .isolated = suite_.device.has_value()};
  }
  bool keeps_state() const override { return true; }

  void complete(Scenario& scenario) const override { scenario.ttcn3 = scenario_.ttcn3; }

  void prepare(const fs::path& results) override {
    output_ = results / system_output_folder;
    if (!options_.replayed.empty()) return;
    files_ = results / program_files_folder;
    gather_files(scenario_, files_, options_.out.empty() ? results : options_.out);
  }

  void start_afresh(const fs::path& results, Seed campaign) override {
    output_ = results / system_output_folder;
    seed_ = campaign;
    starts_ = 0;
    earlier_.clear();
    start_system();
    spoilt_ = false;
  }

  void execute(const Execution& execution, const EventSink& sink) override {
    try {
      run_testcase(execution, sink);
    } catch (const std::exception& error) {
      sink({.kind = std::string{events::ttcn3_broken},
            .fields = {Field::text("text", error.what())}});
    }
  }

  Record observe_run(const History& history, const Expectations& /*expect*/) const override {
    return observe_testcase(history);
  }

  Duration time_limit(const Trial& /*trial*/) const override { return suite_.time_limit; }

 private:
  void run_testcase(const Execution& execution, const EventSink& sink) {
    // After a crash, or a failure of ours, the next testcase finds a fresh system.
    if (std::exchange(spoilt_, true)) start_system();
    const TestcaseTrial trial = testcase_of(suite_, execution.trial);
    fs::remove(work_ / titan_config_file);  // In a sandbox, it has no path to be replaced by.
    write_file_atomically(work_ / titan_config_file,
                          titan_config(suite_, config_.text, trial.testcase));
    TitanRun& run = run_.emplace(scenario_, trial, work_, testbed_ ? &*testbed_ : nullptr);
    for (Event& event : std::exchange(earlier_, {})) run.add(std::move(event));
    const Interruption interruption;
    const auto go_on = [&] { return run.follow() && !interruption.requested(); };
    const CommandEnding ending = testbed_ ? testbed_->run(go_on) : run_here(go_on);
    for (Event& event : run.finish(ending, execution.folder)) sink(std::move(event));
    run_.reset();
    spoilt_ = !ending.crash.empty();
  }

  void start_system() {
    run_.reset();
    testbed_.reset();
    // A campaign that is resumed keeps the output of its earlier starts.
    std::string start = std::to_string(++starts_);
    while (exists(output_ / start)) start = std::to_string(++starts_);
    if (suite_.device) {
      const auto hear = [this](Event event) {
        if (event.kind.starts_with(events::ttcn3_prefix)) return;  // Only Titan may say those.
        run_ ? run_->add(std::move(event)) : earlier_.push_back(std::move(event));
      };
      const TestbedOptions options{
          *suite_.device, {.name = suite_program, .run = command_}, seed_, files_, output_ / start};
      work_ = testbed_.emplace(scenario_, options, hear).working_directory();
    } else {
      work_ = scratch_.path() / "work";
      fs::remove_all(work_);
      copy_files(files_, work_);
    }
    fs::copy_file(scratch_.path() / suite_program, work_ / suite_program,
                  fs::copy_options::overwrite_existing);
    for (const TitanConfig::File& file : config_.files) {
      fs::remove(work_ / file.copy);
      write_file_atomically(work_ / file.copy, file.text);
    }
  }

  CommandEnding run_here(const std::function<bool()>& go_on) const {
    constexpr std::size_t most_shown = 600;
    const SubprocessResult result = run_subprocess(
        command_, {.folder = work_, .time_limit = suite_.time_limit, .go_on = go_on});
    const std::string all = result.out + result.err;
    std::string last{
        trimmed(valid_utf8(all.substr(all.size() - std::min(all.size(), most_shown))))};
    std::erase(last, '\r');
    std::ranges::replace(last, '\n', ' ');
    return {.how = result.timed_out ? "" : fmt::format("exited with status {}", result.status),
            .output = last};
  }

  Scenario scenario_;
  const Ttcn3Suite& suite_;
  ExecutorOptions options_;
  Seed seed_ = 1;
  ScratchFolder scratch_;
  fs::path files_;
  fs::path output_;
  fs::path work_;
  TitanConfig config_;
  std::vector<std::string> command_;
  int starts_ = 0;
  bool spoilt_ = true;
  History earlier_;  // What the system did while no testcase ran.
  std::optional<TitanRun> run_;
  std::optional<Testbed> testbed_;
};

}  // namespace

void read_modules(Scenario& scenario, const ExecutorOptions& options) {
  const bool gathered = !options.replayed.empty();
  if (!gathered) check_files(scenario, options.out);
  Ttcn3Modules modules =
      modules_of(scenario, gathered ? options.replayed / program_files_folder : fs::path{});
  for (const Diagnostic& warning : modules.warnings) options.warn(warning);
  const auto suite = std::make_shared<Ttcn3Suite>(*scenario.ttcn3);
  suite->testcases = std::move(modules.testcases);
  for (std::size_t i = 0; i < suite->testcases.size(); ++i)
    if (needs_arguments(suite->testcases[i]))
      options.warn({modules.places[i],
                    suite->testcases[i].id + " needs arguments, so it is not run",
                    "give its parameters default values"});
  if (std::ranges::all_of(suite->testcases, needs_arguments))
    throw InputError{suite->where, "the modules have no testcase to run"};
  scenario.ttcn3 = suite;
}

std::unique_ptr<Executor> make_ttcn3_executor(const Scenario& scenario,
                                              const ExecutorOptions& options) {
  return std::make_unique<TitanExecutor>(scenario, options);
}

}  // namespace notspot
