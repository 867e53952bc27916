#include "editor/workspace.h"

#include <fmt/core.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "base/lists.h"
#include "base/system/files.h"
#include "controller/scenario_rules.h"
#include "editor/rule_preview.h"
#include "editor/settings.h"
#include "generator/field_tests.h"
#include "model/doubts.h"
#include "report/zones_listing.h"
#include "results/result_folder.h"

namespace notspot::editor {

// One search or run at a time. A page that is opened meanwhile hears of it, and can stop it.
class Workspace::Working {
 public:
  Working(Workspace& workspace, std::string label) : workspace_{workspace} {
    const std::scoped_lock lock{workspace.mutex_};
    if (!workspace.work_.empty())
      throw InputError{{}, "a search or a run is still going on", "wait for it, or stop it"};
    workspace.work_ = std::move(label);
    workspace.work_began_ = std::chrono::steady_clock::now();
    workspace.stop_ = false;
    ++workspace.revision_;
  }
  ~Working() {
    const std::scoped_lock lock{workspace_.mutex_};
    workspace_.work_.clear();
    ++workspace_.revision_;
  }
  Working(const Working&) = delete;
  Working& operator=(const Working&) = delete;

  std::function<bool()> should_stop() const {
    return [this] { return workspace_.stop_ || workspace_.closed_; };
  }

 private:
  Workspace& workspace_;
};

Workspace::Workspace(const std::filesystem::path& file, const RunSettings& settings)
    : document_{file}, settings_{settings}, runner_{settings} {}

Json Workspace::call(const std::string& name, const Json& request) {
  if (name == "run") return run(request);
  if (name == "plan") return plan(request);
  if (name == "keys") return {{"schema", keys_schema(settings_.fault_names)}};
  if (name == "stop") {
    stop_ = true;
    return Json::object();
  }
  const bool searches = name == "generate" || name == "renew";
  if (searches) search(name, request);
  std::unique_lock lock{mutex_};
  const std::shared_ptr<const Draft> draft = document_.draft();
  if (name == "poll") {
    if (document_.watch(request.is_object() && request.value("typing", false))) ++revision_;
    return {{"revision", revision_}};
  }
  if (name == "result") return last_result_ ? *last_result_ : Json();
  if (name == "preview") {
    Scenario scenario = draft->complete();
    scenario.threshold = std::clamp(request.at("threshold").get<double>(), 0.0, 1.0);
    return analysis(std::move(scenario));
  }
  if (name == "export") {
    const SuitePointer suite = suite_of(request);
    lock.unlock();
    return {{"content",
             export_suite(draft->complete(), *suite, request.at("format"), request.at("test"))}};
  }
  if (name != "state" && !searches) {
    change(name, request);
    ++revision_;
  }
  return state();
}

void Workspace::change(const std::string& name, const Json& request) {
  const std::shared_ptr<const Draft> draft = document_.draft();
  Suites suites = document_.suites();
  if (name == "edit") {
    std::string text = apply_edits(draft->text, document_.file(), request.at("edits"));
    for (auto& [number, suite] : suites) suite = following_edits(suite, request.at("edits"));
    document_.change(std::move(text), std::move(suites));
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
  } else if (name == "load") {
    document_.load();
  } else if (name == "restore") {
    document_.restore(request.at("file").get<std::string>());
  } else if (name == "discard") {
    document_.discard(request.at("file").get<std::string>());
  } else if (name == "open-suite") {
    document_.put_suite(open_suite(draft->complete(), request.at("name"), request.at("content")));
  } else if (name == "remove-suite") {
    suites.erase(request.at("suite").get<int>());
    document_.change(draft->text, std::move(suites));
  } else {
    throw InputError{{}, fmt::format("unknown call '{}'", name)};
  }
}

Workspace::SuitePointer Workspace::suite_of(const Json& request) const {
  const auto found = document_.suites().find(request.at("suite").get<int>());
  if (found == document_.suites().end()) throw InputError{{}, "that suite has been removed"};
  return found->second;
}

void Workspace::search(const std::string& name, const Json& request) {
  const bool renews = name == "renew";
  const Working working{*this, renews ? "Renewing" : "Generating"};
  std::unique_lock lock{mutex_};
  const std::shared_ptr<const Draft> draft = document_.draft();
  const SuitePointer old = renews ? suite_of(request) : nullptr;
  lock.unlock();
  HeldSuite suite =
      renews ? renew_suite(draft->complete(), *old, working.should_stop(), settings_.seed)
             : make_suite(draft->complete(),
                          {request.at("criterion"), request.at("algorithm"), working.should_stop()},
                          settings_.seed);
  lock.lock();
  if (renews && suite_of(request) != old)
    throw InputError{{}, "the suite was changed meanwhile", "renew it again"};
  document_.put_suite(std::move(suite),
                      renews ? std::optional{request.at("suite").get<int>()} : std::nullopt);
}

// With no suite, they are those that `notspot run` would generate.
Workspace::Subject Workspace::subject_of(const Draft& draft, const SuitePointer& suite,
                                         const std::string& test) {
  Scenario scenario = suite ? scenario_for(draft.complete(), *suite) : draft.complete();
  const Zones zones = find_zones(scenario.process, scenario.threshold);
  if (suite) return {scenario, valid_tests(scenario, zones, *suite, test)};
  if (zones.zones.empty()) return {scenario, suite_to_run(scenario, zones, settings_.seed).tests};
  const std::scoped_lock lock{generating_};
  const std::string basis =
      basis_of(scenario) + std::string{to_string(scenario.generator.algorithm)};
  if (usual_tests_.first != basis) {
    const GenerateOptions options{.seed = settings_.seed,
                                  .should_stop = [this] { return closed_.load(); }};
    usual_tests_ = {basis, generate_suite(scenario, zones, options).tests};
  }
  return {std::move(scenario), usual_tests_.second};
}

bool Workspace::wrote(const std::string& folder) const {
  return std::ranges::count(result_folders_, folder) > 0;
}

Json Workspace::run(const Json& request) {
  const int number = request.at("suite");
  const std::string test = request.at("test");
  RunOrder order{.by_rules = test.empty(), .one_pick = request.contains("after")};
  if (order.one_pick) order.after = request.at("after");
  const std::string title = order.one_pick ? "The picks so far"
                            : test.empty() ? fmt::format("Suite {}", number)
                                           : test;
  const Working working{*this, order.one_pick ? "Running the next pick" : "Running " + title};
  std::unique_lock lock{mutex_};
  const std::shared_ptr<const Draft> draft = document_.draft();
  const SuitePointer suite = number == 0 ? nullptr : suite_of(request);
  if (!order.after.empty() && !wrote(order.after)) throw InputError{{}, "there is no such run"};
  lock.unlock();
  const Subject subject = subject_of(*draft, suite, test);
  if (subject.tests.empty()) throw InputError{{}, "there is no test case to run"};
  Json result = runner_.run(subject.scenario, subject.tests, working.should_stop(), order);
  lock.lock();
  result_folders_.push_back(result.at("folder"));
  result.update({{"number", result_folders_.size()},
                 {"title", title},
                 {"suite", number},
                 {"text", draft->text}});
  last_result_ = std::make_shared<Json>(result);
  return result;
}

Json Workspace::plan(const Json& request) {
  std::unique_lock lock{mutex_};
  std::shared_ptr<const Draft> draft = document_.draft();
  const std::string file = document_.file();
  if (const Json& typed = request.at("edits"); !typed.empty())
    draft = std::make_shared<Draft>(apply_edits(draft->text, file, typed), file);
  const SuitePointer suite = request.at("suite") == 0 ? nullptr : suite_of(request);
  const std::string folder = request.at("log");
  const bool own_log = wrote(folder);
  Json plan = findings(*draft);
  lock.unlock();

  const std::vector<std::string> logs = past_campaigns();
  plan.update({{"logs", logs}, {"runs", Json::array()}, {"paths", Json::array()}});
  try {
    std::optional<CampaignResults> log;
    if (own_log || std::ranges::count(logs, folder) > 0) {
      log = load_results(folder);
      for (const Record& record : log->records)
        plan["runs"].push_back(
            {{"name", record.name}, {"verdict", to_string(record.judgement.verdict)}});
      log->records.resize(std::min(log->records.size(), request.value("records", SIZE_MAX)));
    }
    const Subject subject = subject_of(*draft, suite, "");
    const Scenario& scenario = subject.scenario;
    if (subject.tests.empty())
      plan["note"] = explain_no_goals(scenario, find_zones(scenario.process, scenario.threshold));
    const RulePreview preview =
        preview_rules(scenario, subject.tests, settings_.seed, log ? &*log : nullptr, plan);
    for (const Diagnostic& warning : preview.warnings)
      plan["warnings"].push_back(placed_problem_json(warning, *draft, file));
    plan["canStep"] =
        preview.continues_log && (!log || (own_log && log->records.size() == plan["runs"].size()));
  } catch (const InputError& error) {
    plan.emplace("problem", placed_problem_json(error.diagnostic(), *draft, file));
  }
  return plan;
}

// What `notspot run` would say before it made test cases.
Json Workspace::findings(const Draft& draft) const {
  const auto placed = [&](const Diagnostic& diagnostic) {
    return placed_problem_json(diagnostic, draft, document_.file());
  };
  Json found{{"warnings", Json::array()}};
  try {
    const Scenario& scenario = draft.complete();
    const Zones zones = find_zones(scenario.process, scenario.threshold);
    found["warnings"] = mapped(doubts_about(scenario, zones), placed);
    rules_of(scenario);
    if (settings_.check)
      for (const Diagnostic& warning : settings_.check(scenario, zones))
        found["warnings"].push_back(placed(warning));
  } catch (const InputError& error) {
    found["problem"] = placed(error.diagnostic());
  }
  return found;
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
  for (const auto& [number, suite] : document_.suites()) {
    found["suites"].push_back(suite_json(scenario, *suite));
    found["suites"].back().update({{"number", number},
                                   {"file", suites_folder(document_.file()) / suite->file},
                                   {"unsaved", document_.unsaved(*suite)}});
  }
  return found;
}

Json Workspace::state() const {
  const Draft& draft = *document_.draft();
  const Document::Standing& standing = document_.standing();
  Json state{{"revision", revision_},
             {"file", document_.file().string()},
             {"text", draft.text},
             {"unsaved", document_.unsaved()},
             {"conflict", !standing.conflicts.empty()},
             {"conflicts", standing.conflicts},
             {"gone", standing.gone},
             {"reloaded", standing.reloaded},
             {"undoCut", standing.undo_cut},
             {"rescued", document_.rescued()},
             {"unreadableSuites", mapped(document_.unreadable_suites(), problem_json)},
             {"canUndo", document_.can_undo()},
             {"canRedo", document_.can_redo()},
             {"results", result_folders_.size()},
             {"settings", settings_json(draft.root)},
             {"model", model_json(draft)}};
  if (!work_.empty()) {
    const std::chrono::duration<double> age = std::chrono::steady_clock::now() - work_began_;
    state["work"] = {{"label", work_}, {"seconds", age.count()}};
  }
  state.update(analysis(draft.scenario));
  state.update(findings(draft));
  return state;
}

std::string Workspace::report(const std::string& folder) {
  const std::scoped_lock lock{mutex_};
  if (!wrote(folder)) throw InputError{{}, "there is no such run"};
  return read_bytes(std::filesystem::path{folder} / report_file);
}

std::optional<std::filesystem::path> Workspace::rescue() {
  const std::scoped_lock lock{mutex_};
  document_.watch();
  return document_.rescue();
}

}  // namespace notspot::editor
