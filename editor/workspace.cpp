#include "editor/workspace.h"

#include <fmt/core.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "base/system/files.h"
#include "results/folder_layout.h"

namespace notspot::editor {

Workspace::Workspace(const std::filesystem::path& file, const RunSettings& settings)
    : document_{file}, seed_{settings.seed}, runner_{settings} {}

Json Workspace::call(const std::string& name, const Json& request) {
  if (name == "generate" || name == "renew" || name == "run" || name == "export")
    return work(name, request);
  if (name == "stop") {
    stop_ = true;
    return Json::object();
  }
  const std::scoped_lock lock{mutex_};
  if (name == "poll") return poll();
  if (name == "preview") {
    Scenario scenario = document_.draft()->complete();
    scenario.threshold = std::clamp(request.at("threshold").get<double>(), 0.0, 1.0);
    return analysis(std::move(scenario));
  }
  if (name != "state") {
    change(name, request);
    ++revision_;
  }
  return state();
}

void Workspace::change(const std::string& name, const Json& request) {
  const std::shared_ptr<const Draft> draft = document_.draft();
  if (name == "edit") {
    document_.change(apply_edits(draft->text, document_.file(), request.at("edits")));
  } else if (name == "source") {
    if (request.at("base") != draft->text) {
      throw InputError{{},
                       "the scenario was changed while you typed",
                       "copy your text, press Escape, and put it in again"};
    }
    document_.change(request.at("text"));
  } else if (name == "undo") {
    document_.undo();
  } else if (name == "redo") {
    document_.redo();
  } else if (name == "save") {
    document_.save(request.at("overwrite"));
    conflict_ = false;
  } else if (name == "load") {
    document_.load();
    conflict_ = false;
  } else if (name == "open-suite") {
    auto suite = std::make_shared<HeldSuite>(
        open_suite(draft->complete(), request.at("name"), request.at("content")));
    suites_[++suites_made_] = std::move(suite);
  } else if (name == "remove-suite") {
    suites_.erase(request.at("suite").get<int>());
  } else {
    throw InputError{{}, fmt::format("unknown call '{}'", name)};
  }
}

// A change on disk is taken up at once where that loses nothing.
Json Workspace::poll() {
  bool conflict = document_.changed_on_disk();
  if (conflict && !document_.unsaved()) {
    try {
      document_.load();
      conflict = false;
      ++revision_;
    } catch (const InputError&) {
      conflict = true;
    }
  }
  if (std::exchange(conflict_, conflict) != conflict) ++revision_;
  return {{"revision", revision_}};
}

Workspace::SuitePointer Workspace::suite_of(const Json& request) const {
  const auto found = suites_.find(request.at("suite").get<int>());
  if (found == suites_.end()) throw InputError{{}, "that suite has been removed"};
  return found->second;
}

Json Workspace::work(const std::string& name, const Json& request) {
  std::unique_lock lock{mutex_};
  const std::shared_ptr<const Draft> draft = document_.draft();
  const SuitePointer held = name == "generate" ? nullptr : suite_of(request);
  lock.unlock();
  const Scenario& scenario = draft->complete();
  if (name == "export")
    return {{"content", export_suite(scenario, *held, request.at("format"), request.at("test"))}};

  const std::unique_lock busy{working_, std::try_to_lock};
  if (!busy) throw InputError{{}, "a search or a run is still going on", "wait for it, or stop it"};
  stop_ = false;
  const auto should_stop = [this] { return stop_ || closed_; };
  if (name == "run") {
    const Scenario own = scenario_for(scenario, *held);
    const Zones zones = find_zones(own.process, own.threshold);
    Json result = runner_.run(own, valid_tests(own, zones, *held, request.at("test")), should_stop);
    lock.lock();
    result_folders_.push_back(result.at("folder"));
    return result;
  }
  auto suite = std::make_shared<HeldSuite>(
      held ? renew_suite(scenario, *held, should_stop, seed_)
           : make_suite(scenario, {request.at("criterion"), request.at("algorithm"), should_stop},
                        seed_));
  lock.lock();
  suites_[held ? request.at("suite").get<int>() : ++suites_made_] = std::move(suite);
  ++revision_;
  return state();
}

Json Workspace::analysis(std::optional<Scenario> scenario) const {
  Json found{{"zones", nullptr}, {"suites", Json::array()}};
  if (scenario) {
    try {
      found["zones"] =
          zones_json(scenario->process, find_zones(scenario->process, scenario->threshold));
    } catch (const InputError& error) {
      found["problem"] = problem_json(error.diagnostic());
      scenario.reset();
    }
  }
  for (const auto& [number, suite] : suites_) {
    found["suites"].push_back(suite_json(scenario, *suite));
    found["suites"].back()["number"] = number;
  }
  return found;
}

Json Workspace::state() const {
  const Draft& draft = *document_.draft();
  Json state{{"revision", revision_},
             {"file", document_.file().string()},
             {"text", draft.text},
             {"unsaved", document_.unsaved()},
             {"conflict", conflict_},
             {"canUndo", document_.can_undo()},
             {"canRedo", document_.can_redo()},
             {"model", model_json(draft)}};
  if (draft.problem) state["problem"] = problem_json(*draft.problem);
  state.update(analysis(draft.scenario));
  return state;
}

std::string Workspace::report(const std::string& folder) {
  const std::scoped_lock lock{mutex_};
  if (std::ranges::find(result_folders_, folder) == result_folders_.end())
    throw InputError{{}, "there is no such run"};
  return read_bytes(std::filesystem::path{folder} / report_file);
}

std::optional<std::filesystem::path> Workspace::rescue() {
  const std::scoped_lock lock{mutex_};
  return document_.rescue();
}

}  // namespace notspot::editor
