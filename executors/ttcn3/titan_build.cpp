#include "executors/ttcn3/titan_build.h"

#include <fmt/core.h>
#include <unistd.h>

#include <algorithm>
#include <atomic>
#include <future>
#include <map>
#include <set>
#include <sstream>

#include "base/system/files.h"
#include "base/system/scratch_folder.h"
#include "base/system/subprocess.h"
#include "base/text/text.h"
#include "controller/campaign.h"
#include "executors/ttcn3/build_cache.h"
#include "importers/source.h"

namespace notspot {
namespace {

namespace fs = std::filesystem;
using Words = std::vector<std::string>;

std::string variable_or(const char* name, const std::string& otherwise) {
  const char* value = std::getenv(name);
  return value && *value ? value : otherwise;
}

// Empty if it is not there.
fs::path on_path(const std::string& name) { return find_on_path(name, variable_or("PATH", "")); }

// TTCN3_DIR names a Titan that is not Debian's.
struct Titan {
  fs::path given = variable_or("TTCN3_DIR", "");
  fs::path root = given.empty() ? given : fs::absolute(given);
  fs::path compiler = root.empty() ? on_path("ttcn3_compiler") : root / "bin/compiler";
  fs::path headers = root.empty() ? "/usr/include/titan" : root / "include";
  fs::path libraries = root.empty() ? "/usr/lib/titan" : root / "lib";
};

struct BuildFile {
  fs::path origin;
  std::string content;
  bool for_titan = false;
};

// By the name that each has in the one folder of the build.
using BuildFiles = std::map<std::string, BuildFile>;

BuildFiles files_to_build(const TitanBuild& build) {
  BuildFiles files;
  const auto add = [&](BuildFile file) {
    const fs::path origin = file.origin;
    if (const auto [other, fresh] = files.emplace(origin.filename(), std::move(file)); !fresh)
      throw InputError{{origin.string()},
                       "the suite has another file of this name, " + other->second.origin.string()};
  };
  std::vector<Diagnostic> said_before;
  for (const fs::path& file : build.modules)
    add({file, read_source(file, said_before).text(), true});
  for (const fs::path& file : build.sources)
    add({file, read_bytes(file), file.extension() == ".asn" || file.extension() == ".asn1"});
  return files;
}

// The tool's first error, at its place in the user's own file.
[[noreturn]] void refuse_build(std::string_view tool, const SubprocessResult& result,
                               const BuildFiles& files, const std::string& hint) {
  if (result.status > 128) throw std::runtime_error{fmt::format("{} was stopped", tool)};
  std::istringstream lines{result.err};
  Location where;
  std::string message{trimmed(result.err.substr(0, 500))};
  for (std::string line; std::getline(lines, line);) {
    const std::size_t mark = std::min(
        {line.find("error: "), line.find("undefined reference"), line.find("cannot find")});
    if (mark == std::string::npos) continue;
    message = line.substr(line.compare(mark, 7, "error: ") == 0 ? mark + 7 : mark);
    const std::size_t colon = line.find(':');
    const auto file = files.find(fs::path{trimmed(line.substr(0, colon))}.filename());
    if (file != files.end()) {
      where.file = file->second.origin;
      char separator = 0;
      std::istringstream{line.substr(colon + 1)} >> where.line >> separator >> where.column;
    }
    break;
  }
  throw InputError{where, fmt::format("{}: {}", tool, printable(valid_utf8(message))),
                   where.line > 0 ? "" : hint};
}

Words concatenated(Words first, const Words& second) {
  first.insert(first.end(), second.begin(), second.end());
  return first;
}

std::string as_argument(const std::string& name) {
  return name.starts_with('-') ? "./" + name : name;
}

// Returns the objects.
Words compile_sources(const Words& compiler, const BuildFiles& files, const fs::path& folder) {
  Words sources;
  for (const auto& entry : fs::directory_iterator{folder})
    if (const fs::path kind = entry.path().extension();
        kind == ".cc" || kind == ".cpp" || kind == ".c")
      sources.push_back(as_argument(entry.path().filename()));
  std::ranges::sort(sources);
  std::vector<SubprocessResult> results(sources.size());
  std::atomic<std::size_t> next = 0;
  const auto work = [&] {
    for (std::size_t i = next++; i < sources.size(); i = next++) {
      results[i] =
          run_subprocess(concatenated(compiler, {"-MD", "-c", sources[i], "-o", sources[i] + ".o"}),
                         {.folder = folder});
      if (results[i].status != 0) next = sources.size();
    }
  };
  std::vector<std::future<void>> workers(std::min(available_cores(), sources.size()));
  for (auto& worker : workers) worker = std::async(std::launch::async, work);
  for (auto& worker : workers) worker.get();
  for (const SubprocessResult& result : results)
    if (result.status != 0)
      refuse_build("g++", result, files, "list each test port's .hh and .cc under 'sources'");
  for (std::string& source : sources) source += ".o";
  return sources;
}

// The files outside `folder` that the dependency files in it name.
std::set<fs::path> outside_inputs(const fs::path& folder) {
  std::set<fs::path> inputs;
  for (const auto& entry : fs::directory_iterator{folder}) {
    if (entry.path().extension() != ".d") continue;
    const std::string rules = read_bytes(entry.path());
    std::istringstream words{rules.substr(std::min(rules.find(':'), rules.size()))};
    for (std::string word; words >> word;)
      if ((word.starts_with('/') || word.starts_with("../")) && !word.ends_with(':'))
        inputs.insert(word.starts_with('/') ? word : (folder / word).lexically_normal().string());
  }
  return inputs;
}

// Returns the headers and libraries that went into it.
std::set<fs::path> compile_suite(const TitanBuild& build, const BuildFiles& files,
                                 const fs::path& executable) {
  const Titan titan;
  const ScratchFolder folder;
  const auto run = [&](const Words& command, std::string_view tool, const std::string& hint) {
    const SubprocessResult result = run_subprocess(command, {.folder = folder.path()});
    if (result.status != 0) refuse_build(tool, result, files, hint);
  };
  Words translate{titan.compiler, "-L", "-g"};
  for (const auto& [name, file] : files) {
    write_file_atomically(folder.path() / name, file.content);
    if (file.for_titan) translate.push_back(as_argument(name));
  }
  run(translate, "Titan", "");
  const Words objects = compile_sources(
      concatenated({"g++", "-w", "-DLINUX", "-I.", "-I" + titan.headers.string()}, build.flags),
      files, folder.path());
  const Words link = concatenated(
      {"g++", "-s", "-Wl,--dependency-file=link.d", "-o", fs::absolute(executable)}, objects);
  run(concatenated(concatenated(link, build.flags),
                   {"-L" + titan.libraries.string(),
                    build.parallel ? "-lttcn3-parallel" : "-lttcn3", "-lcrypto", "-lxml2"}),
      "g++", "list the C++ of external functions under 'sources', and libraries under 'flags'");
  std::set<fs::path> inputs = outside_inputs(folder.path());
  inputs.insert({titan.compiler, on_path("g++")});
  return inputs;
}

// All that decides a build, but for the content of headers and libraries.
std::string recipe_of(const TitanBuild& build, const BuildFiles& files) {
  Words parts{Titan{}.compiler, on_path("g++"), build.parallel ? "parallel" : "single"};
  for (const char* name : {"CPATH", "CPLUS_INCLUDE_PATH", "LIBRARY_PATH"})
    parts.push_back(variable_or(name, ""));
  parts.push_back(std::to_string(build.flags.size()));
  parts = concatenated(parts, build.flags);
  for (const auto& [name, file] : files) parts.insert(parts.end(), {name, file.content});
  std::string recipe = fmt::format("{}\n", parts.size());
  for (const std::string& part : parts) recipe += fmt::format("{}\n{}", part.size(), part);
  return recipe;
}

// Empty where nothing should be kept.
fs::path cache_folder(const TitanBuild& build) {
  // g++ does not say that it read a file of further flags.
  if (std::ranges::any_of(build.flags, [](const auto& flag) { return flag.starts_with('@'); }))
    return {};
  const fs::path home = variable_or("HOME", "");
  const fs::path base = variable_or("XDG_CACHE_HOME", home.empty() ? "" : home / ".cache");
  return base.empty() ? base : base / "notspot/titan";
}

}  // namespace

void require_titan() {
  const Titan titan;
  if (!titan.root.empty() && !(exists(titan.compiler) && exists(titan.headers / "TTCN3.hh")))
    throw InputError{
        {"TTCN3_DIR"},
        fmt::format("there is no Eclipse Titan in '{}'", printable(titan.root.string())),
        "leave it unset to use Debian's package eclipse-titan"};
  if (titan.compiler.empty() || on_path("g++").empty())
    throw InputError{{},
                     fmt::format("running TTCN-3 needs {}, which is not installed",
                                 titan.compiler.empty() ? "Eclipse Titan" : "g++"),
                     "install the Debian packages eclipse-titan and g++"};
}

void build_suite(const TitanBuild& build, const std::filesystem::path& executable) {
  const BuildFiles files = files_to_build(build);
  const BuildCache cache{cache_folder(build), recipe_of(build, files)};
  if (cache.fetch(executable)) return;
  build.say("Building " + counted(build.modules.size(), "module") + " with Titan.");
  cache.keep(executable, compile_suite(build, files, executable));
}

}  // namespace notspot
