#include "controller/batch/study_inputs.h"

#include <array>
#include <fstream>
#include <set>

#include "model/yaml.h"
#include "results/batch/batch_folder.h"
#include "results/manifest.h"

namespace notspot {
namespace {

namespace fs = std::filesystem;

Seed file_digest(const fs::path& file) {
  std::ifstream stream{file, std::ios::binary};
  std::array<char, std::size_t{64} << 10> buffer;
  Seed digest = 0;
  while (stream.read(buffer.data(), buffer.size()), stream.gcount() > 0)
    digest = derive_seed(digest, {buffer.data(), static_cast<std::size_t>(stream.gcount())});
  return digest;
}

class InputFinder {
 public:
  InputFinder(const Study& study, fs::path out) : study_{study}, out_{std::move(out)} {}

  // `base` is the scenario's folder, from the study's.
  void search(const YamlNode& node, const fs::path& base, bool folders_too) {
    if (node.kind == YamlNode::Kind::scalar) consider(base / node.text, folders_too);
    for (const YamlNode& item : node.items) search(item, base, folders_too);
    for (const YamlEntry& entry : node.entries) search(entry.value, base, entry.key == "files");
  }

  std::map<std::string, std::string> found;

 private:
  void consider(const fs::path& name, bool folders_too) {
    if (!seen_.emplace(name, folders_too).second) return;
    const fs::path path = study_.folder / name;
    std::error_code ignored;
    const fs::file_status status = fs::status(path, ignored);
    // The kernel's own files have no size, and change by themselves.
    if (is_regular_file(status))
      found[name] = digest_text(fs::file_size(path, ignored) == 0 ? 0 : file_digest(path));
    else if (is_directory(status) && folders_too)
      found[name] = digest_text(folder_digest(path, 0));
  }

  Seed folder_digest(const fs::path& folder, int depth) const {
    constexpr int deepest = 32;
    std::error_code ignored;
    Seed digest = 0;
    for (const fs::path& entry : std::set<fs::path>{fs::directory_iterator{folder, ignored}, {}}) {
      const std::string name = entry.filename();
      if (fs::is_regular_file(entry, ignored)) {
        if (!is_the_study(entry)) digest = derive_seed(digest, name, file_digest(entry));
      } else if (depth < deepest && name != ".git" && name != "notspot-out" &&
                 !fs::equivalent(entry, out_, ignored) && !holds_batch(entry) &&
                 !holds_results(entry)) {
        digest = derive_seed(digest, name, folder_digest(entry, depth + 1));
      }
    }
    return digest;
  }

  // With `files: [.]`, widening the sweep must not look like a change to the programs.
  bool is_the_study(const fs::path& file) const {
    std::error_code ignored;
    return fs::equivalent(file, study_.folder / study_.file, ignored);
  }

  const Study& study_;
  fs::path out_;
  std::set<std::pair<fs::path, bool>> seen_;
};

}  // namespace

std::map<std::string, std::string> study_inputs(const Study& study, const fs::path& out) {
  std::vector<Setting> settings = study.fixed;
  for (const Axis& axis : study.axes) settings.insert(settings.end(), axis.begin(), axis.end());
  InputFinder finder{study, out};
  for (const StudyScenario& scenario : study.scenarios) {
    const fs::path base = fs::path{scenario.name}.parent_path();
    finder.search(parse_yaml(scenario.text, scenario.file), base, false);
    for (const Setting& setting : settings)
      if (!scenario_key(setting.key).empty())
        finder.search(parse_yaml(setting.yaml, setting.key), base, setting.key == "files");
  }
  return std::move(finder.found);
}

}  // namespace notspot
