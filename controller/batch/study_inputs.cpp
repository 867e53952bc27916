#include "controller/batch/study_inputs.h"

#include <fmt/core.h>
#include <sys/stat.h>

#include <array>
#include <fstream>
#include <set>

#include "base/text/text.h"
#include "base/yaml/yaml.h"
#include "model/titan_config.h"
#include "results/batch/batch_folder.h"
#include "results/manifest.h"

namespace notspot {
namespace {

namespace fs = std::filesystem;

Seed file_digest(const fs::path& file) {
  // The kernel's own files have no size, and change by themselves.
  if (std::error_code ignored; fs::file_size(file, ignored) == 0) return 0;
  std::ifstream stream{file, std::ios::binary};
  std::array<char, std::size_t{64} << 10> buffer;
  Seed digest = 0;
  while (stream.read(buffer.data(), buffer.size()), stream.gcount() > 0)
    digest = derive_seed(digest, {buffer.data(), static_cast<std::size_t>(stream.gcount())});
  return digest;
}

// Much quicker than the digest. It changes with the content, and at times without.
Seed file_stamp(const fs::path& file) {
  struct stat status {};
  stat(file.c_str(), &status);
  return derive_seed(0, fmt::format("{} {} {} {}", status.st_ino, status.st_size,
                                    status.st_ctim.tv_sec, status.st_ctim.tv_nsec));
}

// Sums up a file, or all the files in a folder.
struct InputMeasure {
  const Study& study;
  const fs::path& out;
  Seed (*of_file)(const fs::path&);

  Seed of(const fs::path& path, int depth = 0) const {
    constexpr int deepest = 32;
    std::error_code ignored;
    if (fs::is_regular_file(path, ignored)) return of_file(path);
    Seed sum = 0;
    for (const fs::path& entry : std::set<fs::path>{fs::directory_iterator{path, ignored}, {}})
      if (depth < deepest && counts(entry))
        sum = derive_seed(sum, entry.filename().string(), of(entry, depth + 1));
    return sum;
  }

  // With `files: [.]`, neither results nor a wider sweep must look like a change to the programs.
  bool counts(const fs::path& entry) const {
    std::error_code ignored;
    if (fs::is_regular_file(entry, ignored))
      return !fs::equivalent(entry, study.folder / study.file, ignored);
    return entry.filename() != ".git" && entry.filename() != "notspot-out" &&
           !fs::equivalent(entry, out, ignored) && !holds_batch(entry) && !holds_results(entry);
  }
};

class InputFinder {
 public:
  explicit InputFinder(const Study& study) : study_{study} {}

  // `base` is the scenario's folder, from the study's.
  void search(const YamlNode& node, const fs::path& base, const std::string& key) {
    if (node.kind == YamlNode::Kind::scalar) consider(base / node.text, key == "files");
    if (key == "config" || key == "ttcn3.config")
      for (const std::string& name : included_by_titan_config(study_.folder / base, node.text))
        consider(base / name, false);
    for (const YamlNode& item : node.items) search(item, base, key);
    for (const YamlEntry& entry : node.entries) search(entry.value, base, entry.key);
  }

  std::set<std::string> found;

 private:
  void consider(const fs::path& name, bool folders_too) {
    if (!seen_.emplace(name, folders_too).second) return;
    std::error_code ignored;
    const fs::file_status status = fs::status(study_.folder / name, ignored);
    if (is_regular_file(status) || (is_directory(status) && folders_too)) found.insert(name);
  }

  const Study& study_;
  std::set<std::pair<fs::path, bool>> seen_;
};

}  // namespace

std::map<std::string, std::string> study_inputs(const Study& study, const fs::path& out) {
  std::vector<Setting> settings = study.fixed;
  for (const Axis& axis : study.axes) settings.insert(settings.end(), axis.begin(), axis.end());
  InputFinder finder{study};
  for (const StudyScenario& scenario : study.scenarios) {
    const fs::path base = fs::path{scenario.name}.parent_path();
    finder.search(parse_yaml(scenario.text, scenario.file), base, "");
    for (const Setting& setting : settings)
      if (!scenario_key(setting.key).empty())
        finder.search(parse_yaml(setting.yaml, setting.key), base, setting.key);
  }
  for (const Setting& setting : settings)
    if (setting.key == "suite")
      finder.search({.kind = YamlNode::Kind::scalar, .text = setting.yaml}, {}, "");
  std::map<std::string, std::string> inputs;
  for (const std::string& name : finder.found)
    inputs[name] = digest_text(InputMeasure{study, out, file_digest}.of(study.folder / name));
  return inputs;
}

void InputWatch::check() {
  for (const auto& [name, digest] : study_.inputs) {
    const fs::path path = study_.folder / name;
    const Seed stamp = InputMeasure{study_, out_, file_stamp}.of(path);
    if (std::exchange(stamps_[name], stamp) == stamp) continue;
    if (digest_text(InputMeasure{study_, out_, file_digest}.of(path)) != digest)
      throw std::runtime_error{
          fmt::format("'{}' changed while the batch was running", printable(name))};
  }
}

}  // namespace notspot
