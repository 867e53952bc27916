#include "editor/suite_files.h"

#include <fmt/core.h>
#include <sys/mman.h>

#include <nlohmann/json.hpp>

#include "base/formats/json.h"
#include "base/system/descriptor.h"
#include "base/system/files.h"
#include "model/keys/sections.h"
#include "model/keys/values.h"

namespace notspot::editor {

namespace fs = std::filesystem;

namespace {

// All are held in memory, and read again every few seconds.
constexpr std::size_t most_suite_files = 1000;
constexpr std::size_t most_suite_bytes = std::size_t{256} << 20;

void follow_overrides(HeldSuite& suite) {
  YamlNode keys;
  for (const std::string& assignment : suite.saved.overrides) apply_override(keys, assignment);
  for (const YamlEntry& entry : keys.entries) {
    if (entry.key == "criterion") fix_criteria(suite, read_criteria(entry));
    if (entry.key == "threshold") suite.threshold = read_probability(entry);
    if (entry.key == "generator") read_generator(entry);
  }
}

}  // namespace

fs::path suites_folder(const fs::path& scenario) {
  return fs::path{scenario}.replace_extension(".suites");
}

SuiteFiles read_suite_files(const fs::path& scenario) {
  SuiteFiles files;
  std::size_t bytes = 0;
  std::error_code missing;
  for (const fs::directory_entry& entry :
       fs::directory_iterator{suites_folder(scenario), missing}) {
    const std::string name = entry.path().filename();
    if (!name.ends_with(".json") || name.starts_with('.') || !entry.is_regular_file(missing))
      continue;
    try {
      files[name] = read_bytes(entry.path());
    } catch (const InputError&) {
      files[name] = "";
    }
    bytes += files[name].size();
    if (files.size() > most_suite_files || bytes > most_suite_bytes)
      throw InputError{{suites_folder(scenario)},
                       fmt::format("the suites are over the limit of {} files or {} MiB",
                                   most_suite_files, most_suite_bytes >> 20),
                       "move some of them out of this folder"};
  }
  return files;
}

void write_suite_file(const fs::path& scenario, const HeldSuite& suite) {
  fs::create_directories(suites_folder(scenario));
  write_file_atomically(suites_folder(scenario) / suite.file, suite.text);
}

void remove_suite_file(const fs::path& scenario, const std::string& name) {
  fs::remove(suites_folder(scenario) / name);
  std::error_code not_empty;
  fs::remove(suites_folder(scenario), not_empty);
}

std::string suite_file_text(const HeldSuite& suite) {
  using Ordered = nlohmann::ordered_json;
  Ordered tests = Ordered::array();
  for (const SavedTest& test : suite.saved.tests) {
    Ordered crossings = Ordered::array();
    for (const auto& [first, last] : test.crossings)
      crossings.push_back({{"link_goes_down", first}, {"link_comes_back", last}});
    tests.push_back({{"id", test.id},
                     {"steps", test.steps},
                     {"transitions", test.transitions},
                     {"crossings", std::move(crossings)}});
  }
  const Ordered file{{"format", suite_format},
                     {"overrides", suite.saved.overrides},
                     {"algorithm", suite.made.algorithm},
                     {"tests", std::move(tests)}};
  return file.dump(2, ' ', false, Ordered::error_handler_t::replace) + '\n';
}

HeldSuite suite_from_file(const std::string& file, const std::string& bytes) {
  const Descriptor copy{memfd_create("suite", MFD_CLOEXEC), "cannot make a temporary file"};
  succeeded(copy.write_all(bytes) ? 0 : -1, "write a temporary file");
  HeldSuite suite{.file = fs::path{file}.filename(), .text = bytes};
  try {
    suite.saved = read_saved_suite(copy.path());
    follow_overrides(suite);
    const Json algorithm = parse_json(read_text_file(copy.path()), file).value("algorithm", Json());
    if (algorithm.is_string()) suite.title = suite.made.algorithm = algorithm;
  } catch (const InputError& error) {
    Diagnostic problem = error.diagnostic();
    problem.where.file = file;
    throw InputError{problem};
  }
  refuse_oversize(suite.saved);
  return suite;
}

}  // namespace notspot::editor
