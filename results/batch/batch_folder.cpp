#include "results/batch/batch_folder.h"

#include <fmt/core.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "base/system/files.h"
#include "base/text/text.h"
#include "results/folder_layout.h"
#include "results/manifest.h"
#include "results/output_folder.h"
#include "results/stored_format.h"

namespace notspot {
namespace {

namespace fs = std::filesystem;
using nlohmann::ordered_json;

constexpr const char* batch_format_key = "notspot-batch";
constexpr int batch_format = 1;
constexpr const char* released_lock_file = ".lock";  // The first release left one.

ordered_json encode_settings(const std::vector<Setting>& settings) {
  ordered_json list = ordered_json::array();
  for (const Setting& s : settings)
    list.push_back({{"key", s.key}, {"yaml", s.yaml}, {"label", s.label}});
  return list;
}

std::vector<Setting> decode_settings(const ordered_json& list) {
  std::vector<Setting> settings;
  for (const ordered_json& s : list) settings.push_back({s.at("key"), s.at("yaml"), s.at("label")});
  return settings;
}

ordered_json encode_scatter(const Scatter& scatter) {
  ordered_json object = ordered_json::object();
  for (const Located<std::string>& fault : scatter.faults) object["faults"].push_back(fault.value);
  for (const auto& [kind, count] : scatter.counts) object[std::string{to_string(kind)}] = count;
  return object;
}

Scatter decode_scatter(const ordered_json& object) {
  Scatter scatter;
  for (const ordered_json& fault : object.value("faults", ordered_json::array()))
    scatter.faults.push_back({fault.get<std::string>()});
  for (std::size_t kind = 0; kind < defect_kind_names.size() && !scatter.faults.empty(); ++kind)
    if (object.contains(defect_kind_names[kind]))
      scatter.counts[static_cast<DefectKind>(kind)] = object.at(defect_kind_names[kind]);
  return scatter;
}

ordered_json encode_study(const Study& study) {
  ordered_json scenarios = ordered_json::array();
  for (const StudyScenario& s : study.scenarios)
    scenarios.push_back({{"name", s.name},
                         {"file", fs::absolute(s.file).string()},
                         {"digest", s.digest},
                         {"text", s.text},
                         {"attached", s.attached}});
  ordered_json axes = ordered_json::array();
  for (const Axis& axis : study.axes) axes.push_back(encode_settings(axis));
  return {{"name", study.name},
          {"folder", study.folder.string()},
          {"file", study.file},
          {"text", study.text},
          {"scenarios", std::move(scenarios)},
          {"set", encode_settings(study.fixed)},
          {"sweep", std::move(axes)},
          {"seeds", study.seeds},
          {"keep", keep_names[static_cast<std::size_t>(study.keep)]},
          {"generate_only", study.generate_only},
          {"inputs", study.inputs},
          {"scatter", encode_scatter(study.scatter)}};
}

Study decode_study(const ordered_json& object) {
  Study study{.name = object.at("name"),
              .text = object.at("text"),
              .fixed = decode_settings(object.at("set")),
              .seeds = object.at("seeds"),
              .generate_only = object.at("generate_only"),
              .inputs = object.at("inputs"),
              .folder = object.at("folder").get<std::string>(),
              .file = object.at("file"),
              .scatter = decode_scatter(object.value("scatter", ordered_json::object()))};
  for (const ordered_json& s : object.at("scenarios"))
    study.scenarios.push_back(
        {s.at("name"), s.at("file"), s.at("text"), s.at("digest"), s.at("attached")});
  for (const ordered_json& axis : object.at("sweep")) study.axes.push_back(decode_settings(axis));
  const auto keep = std::ranges::find(keep_names, object.at("keep").get<std::string>());
  const auto is_known = [&](const Setting& s) {
    return s.key != "scenario" || std::ranges::count(study.scenarios, s.yaml, &StudyScenario::name);
  };
  if (keep == keep_names.end() || study.scenarios.empty() || study.campaign_count() == 0 ||
      !std::ranges::all_of(study.axes, [&](auto& a) { return std::ranges::all_of(a, is_known); }))
    throw std::runtime_error{"the study is incomplete"};
  study.keep = static_cast<Keep>(keep - keep_names.begin());
  return study;
}

std::map<std::string, std::string> digests_of(const Study& study) {
  std::map<std::string, std::string> digests = study.inputs;
  for (const StudyScenario& scenario : study.scenarios) digests[scenario.name] = scenario.digest;
  return digests;
}

void refuse_foreign_content(const fs::path& folder) {
  if (holds_batch(folder)) return;
  for (const fs::path& entry : fs::directory_iterator{folder}) {
    if (entry.filename() == released_lock_file || is_draft(entry) || is_claim(entry)) continue;
    throw InputError{{folder.string()},
                     holds_results(folder) ? "this folder holds the results of 'run'"
                                           : "this folder is not empty, and holds no batch",
                     "name a new one with --out"};
  }
}

void remove_tables(const fs::path& folder) {
  for (const char* name : batch_table_files) fs::remove(folder / name);
  remove_drafts(folder);
}

}  // namespace

bool holds_batch(const fs::path& folder) {
  return begins_with_key(folder / batch_file, batch_format_key);
}

BatchManifest read_batch_manifest(const fs::path& folder) {
  const std::string text = read_text_file(folder / batch_file, std::size_t{1} << 30);
  try {
    const auto manifest = ordered_json::parse(text);
    refuse_newer_format(folder, "this batch has", manifest.at(batch_format_key), batch_format);
    return {decode_study(manifest.at("study")), manifest.at("versions"), manifest.at("digests")};
  } catch (const InputError&) {
    throw;
  } catch (const std::exception& error) {
    throw InputError{{(folder / batch_file).string()},
                     std::string{"this file is damaged: "} + error.what(),
                     "'batch --overwrite' begins again"};
  }
}

fs::path campaign_path(const Point& point, Seed seed) {
  return fs::path{campaigns_folder} / campaign_id(point, seed);
}

BatchFolder::BatchFolder(const std::optional<fs::path>& folder)
    : path_{folder ? *folder : OutputFolder{{}, "batch"}.path()} {
  claim_ = claim_for_results(path_, std::chrono::milliseconds{250},
                             [this] { refuse_foreign_content(path_); });
}

void check_batch_fits(const fs::path& folder, const Study& study, const Versions& versions) {
  if (!holds_batch(folder)) return;
  const BatchManifest earlier = read_batch_manifest(folder);
  if (!fs::exists(folder / campaigns_folder)) return;
  const auto refuse = [&](const std::string& message) {
    throw InputError{{folder.string()},
                     message,
                     "name another folder with --out, or discard these results with --overwrite"};
  };
  for (const auto& [name, digest] : digests_of(study)) {
    const auto before = earlier.digests.find(name);
    if (before != earlier.digests.end() && before->second != digest)
      refuse(fmt::format("'{}' has changed since the results in this folder were made",
                         printable(name)));
  }
  for (const auto& [name, now] : versions) {
    const auto before = earlier.versions.find(name);
    if (before != earlier.versions.end() && before->second != now)
      refuse(fmt::format("the results in this folder were made with {} {}, and this is {}", name,
                         printable(before->second), now));
  }
}

void BatchFolder::clear() const {
  if (!holds_batch(path_)) return;
  remove_tables(path_);
  // The manifest stays, so that a folder which is half cleared is still known to be ours.
  for (const char* name : batch_run_files) fs::remove_all(path_ / name);
}

void BatchFolder::adopt(const Study& study, const Versions& versions) const {
  std::map<std::string, std::string> digests = digests_of(study);
  if (fs::exists(path_ / campaigns_folder)) digests.merge(read_batch_manifest(path_).digests);
  remove_tables(path_);
  const ordered_json manifest{{batch_format_key, batch_format},
                              {"versions", versions},
                              {"digests", digests},
                              {"study", encode_study(study)}};
  write_file_atomically(
      path_ / batch_file,
      manifest.dump(1, ' ', false, nlohmann::json::error_handler_t::replace) + "\n");
  fs::create_directory(path_ / campaigns_folder);
}

}  // namespace notspot
