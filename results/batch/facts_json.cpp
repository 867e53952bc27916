#include "results/batch/facts_json.h"
#include "results/caveat_json.h"

#include <algorithm>
#include <nlohmann/json.hpp>

namespace notspot {
namespace {

using nlohmann::json;

// In the order of the enumeration.
const std::vector<std::string> link_plan_names{"up", "sampled", "cut"};

template <class Enum>
Enum enumerator(const std::vector<std::string>& names, const std::string& name) {
  const auto found = std::ranges::find(names, name);
  if (found == names.end()) throw std::runtime_error{"'" + name + "' means nothing here"};
  return static_cast<Enum>(found - names.begin());
}

Verdict verdict_at(const json& name) { return verdict_named(name.get<std::string>()).value(); }

}  // namespace

// The fields that JSON holds as they are. The functions below add the others.
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Path, steps, transitions)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(SuiteFacts, threshold, criterion, algorithm, total_steps,
                                   in_seconds, cost, lower_bound, goals, planned, trials)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(RunFacts, number, name, test, rule, seed, error, simulated, down,
                                   executed, measurements, history_digest)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(DefectOutcome, met, found, fails_anyway, untried)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(JournalEnd, generate_seconds, host, build, runs, failed, errors,
                                   run_seconds, measured)

json encode_suite_facts(const SuiteFacts& suite) {
  json object = suite;
  json& tests = object["tests"] = json::array();
  for (const TestCase& test : suite.tests) tests.emplace_back(test.path)["id"] = test.id;
  for (const DefectFacts& defect : suite.scattered)
    object["scattered"].push_back(json::array({defect.name, to_string(defect.kind), defect.yaml}));
  return object;
}

SuiteFacts decode_suite_facts(const json& object) {
  auto suite = object.get<SuiteFacts>();
  for (const json& test : object.at("tests"))
    suite.tests.push_back({test.at("id"), test.get<Path>()});
  for (const json& d : object.value("scattered", json::array()))
    suite.scattered.push_back(
        {d.at(0), enumerator<DefectKind>(defect_kind_names, d.at(1)), d.at(2)});
  return suite;
}

json encode_run_facts(const RunFacts& run) {
  json object = run;
  object["verdict"] = to_string(run.verdict);
  json& checks = object["checks"] = json::object();
  for (const auto& [name, verdict] : run.checks.by_name()) checks[name] = to_string(verdict);
  json& exposures = object["exposures"] = json::array();
  for (const Exposure& e : run.exposures)
    exposures.push_back(json::array({e.step, link_plan_names[static_cast<std::size_t>(e.plan)],
                                     e.visits, e.time, e.modelled, e.down}));
  if (run.defects) object["defects"] = *run.defects;
  return object;
}

RunFacts decode_run_facts(const json& object) {
  auto run = object.get<RunFacts>();
  run.verdict = verdict_at(object.at("verdict"));
  for (const auto& [name, verdict] : object.at("checks").items())
    run.checks.set(name, verdict_at(verdict));
  for (const json& e : object.at("exposures"))
    run.exposures.push_back({e.at(0), enumerator<LinkPlan>(link_plan_names, e.at(1)), e.at(2),
                             e.at(3), e.at(4), e.at(5)});
  if (object.contains("defects")) run.defects = object.at("defects").get<DefectOutcome>();
  return run;
}

json encode_journal_end(const JournalEnd& end) {
  json object = end;
  object["ending"] = to_string(end.ending);
  object["verdict"] = to_string(end.verdict);
  object["keep"] = keep_names[static_cast<std::size_t>(end.keep)];
  object["checks"] = end.checks;
  object["caveats"] = end.caveats ? json(*end.caveats) : json{};
  return object;
}

JournalEnd decode_journal_end(const json& object) {
  auto end = object.get<JournalEnd>();
  end.ending = ending_named(object.at("ending").get<std::string>()).value();
  end.verdict = verdict_at(object.at("verdict"));
  end.keep = enumerator<Keep>(keep_names, object.at("keep"));
  end.checks = object.value("checks", std::set<std::string>{});
  if (const json kept = object.value("caveats", json{}); !kept.is_null())
    end.caveats = kept.get<Caveats>();
  return end;
}

}  // namespace notspot
