#include "results/record_json.h"

#include <algorithm>
#include <array>
#include <nlohmann/json.hpp>

#include "history/testcase_events.h"
#include "results/caveat_json.h"

namespace notspot {
namespace {

using nlohmann::json;

constexpr std::array<std::string_view, 3> rerun_names{"no", "with-less-beside", "at-real-speed"};

constexpr std::array<std::string_view, 7> cause_names{"none",  "crash",    "never-ready", "lag",
                                                      "speed", "testcase", "other"};

Verdict verdict_in(const json& object) {
  const std::string name = object.at("verdict");
  if (const auto verdict = verdict_named(name)) return *verdict;
  throw std::runtime_error{"'" + name + "' means nothing here"};
}

json encode_finding(const Finding& finding) {
  json problems = json::array();
  for (const Problem& problem : finding.problems)
    problems.push_back({{"device", problem.device},
                        {"from", to_seconds(problem.from)},
                        {"to", to_seconds(problem.to)},
                        {"message", problem.message},
                        {"evidence", problem.evidence}});
  return {{"check", to_string(finding.check)},
          {"verdict", to_string(finding.verdict)},
          {"summary", finding.summary},
          {"problems", std::move(problems)}};
}

Finding decode_finding(const json& object) {
  const std::string check = object.at("check");
  Finding finding{
      .check = check_called(check), .verdict = verdict_in(object), .summary = object.at("summary")};
  for (const json& problem : object.at("problems"))
    finding.problems.push_back({.device = problem.at("device"),
                                .from = from_seconds(problem.at("from")),
                                .to = from_seconds(problem.at("to")),
                                .message = problem.at("message"),
                                .evidence = problem.at("evidence")});
  return finding;
}

// The first release stored no cause, but the rest of a record tells which it was.
Cause implied_cause(const Judgement& judgement) {
  if (judgement.measurements.contains(failed_verdicts)) return Cause::testcase;
  if (judgement.remark.empty()) return Cause::none;
  if (judgement.verdict == Verdict::fail) return Cause::crash;
  if (judgement.rerun == Rerun::with_less_beside) return Cause::lag;
  const auto speed = judgement.measurements.find("speed");
  const bool sped_up = speed != judgement.measurements.end() && speed->second > 1;
  return sped_up ? Cause::speed : Cause::never_ready;
}

void decode_remark(const json& remark, Judgement& judgement) {
  if (!remark.is_null()) {
    judgement.remark = remark.at("text");
    judgement.rerun = enumerator_named(rerun_names, remark.at("rerun"), Rerun::no);
    judgement.cut_short = remark.at("cut_short");
    judgement.culprit = remark.value("culprit", "");
    judgement.caveats = remark.value("caveats", judgement.caveats);
  }
  judgement.cause = remark.contains("cause")
                        ? enumerator_named(cause_names, remark.at("cause"), Cause::other)
                        : implied_cause(judgement);
}

// Lists stand in for objects here, since every record has dozens.
json encode_sightings(const Record& record) {
  json object;
  const RunPackets& packets = record.packets;
  for (const auto& [direction, kind, bytes, delay] : packets.after_return)
    object["packets"].push_back({direction, kind, bytes, to_seconds(delay)});
  if (!packets.cut.empty()) object["cut"] = packets.cut;
  if (!packets.second_cut.empty()) object["second_cut"] = packets.second_cut;
  for (const auto& [kind, text, degree] : record.novelties)
    object["new"].push_back({kind, text, degree});
  return object;
}

void decode_sightings(const json& object, Record& record) {
  if (object.is_null()) return;
  for (const json& packet : object.value("packets", json::array()))
    record.packets.after_return.push_back(
        {packet.at(0), packet.at(1), packet.at(2), from_seconds(packet.at(3))});
  record.packets.cut = object.value("cut", "");
  record.packets.second_cut = object.value("second_cut", "");
  for (const json& novelty : object.value("new", json::array()))
    record.novelties.push_back({novelty.at(0), novelty.at(1), novelty.at(2)});
}

}  // namespace

std::string encode_record(const Record& record) {
  json findings = json::array();
  for (const Finding& finding : record.judgement.findings)
    findings.push_back(encode_finding(finding));
  json related = json::array();
  for (const TrialRange& range : record.related_changes)
    related.push_back(json::array({range.first, range.last}));
  json object{
      {"number", record.number},
      {"name", record.name},
      {"verdict", to_string(record.judgement.verdict)},
      {"faultdetection", failed_checks(record)},
      {"path", record.path},
      {"coverage", {{"items", record.covered}, {"percent", record.percent}}},
      {"time",
       {{"execution", to_seconds(record.execution)}, {"response", to_seconds(record.response)}}},
      {"rule", record.rule},
      {"relatedtestcases", std::move(related)},
      {"trial", record.trial},
      {"seed", std::to_string(record.seed)},  // SQLite's integers have a bit too few.
      {"history", record.history},
      {"error", record.error},
      {"findings", std::move(findings)},
      {"measurements", record.judgement.measurements}};
  if (!record.reported.empty()) object["coverage"]["reported"] = record.reported;
  if (!record.link_devices.empty()) object["coverage"]["links"] = record.link_devices;
  if (record.derivation)
    object["derivation"] = {{"parent", record.derivation->parent},
                            {"vary", record.derivation->vary}};
  if (const Judgement& judgement = record.judgement;
      !judgement.remark.empty() || !judgement.caveats.empty()) {
    object["remark"] = {{"text", judgement.remark},
                        {"rerun", rerun_names.at(static_cast<std::size_t>(judgement.rerun))},
                        {"cut_short", judgement.cut_short},
                        {"cause", cause_names.at(static_cast<std::size_t>(judgement.cause))},
                        {"culprit", judgement.culprit},
                        {"caveats", judgement.caveats}};
  }
  if (json sightings = encode_sightings(record); !sightings.is_null())
    object["sightings"] = std::move(sightings);
  return object.dump(-1, ' ', false, json::error_handler_t::replace);
}

Record decode_record(std::string_view text) {
  const json object = json::parse(text);
  Record record;
  record.number = object.at("number");
  record.trial = object.at("trial");
  record.name = object.at("name");
  record.rule = object.at("rule");
  record.seed = std::stoull(object.at("seed").get<std::string>());
  record.judgement.verdict = verdict_in(object);
  for (const json& finding : object.at("findings"))
    record.judgement.findings.push_back(decode_finding(finding));
  object.at("measurements").get_to(record.judgement.measurements);
  decode_remark(object.value("remark", json{}), record.judgement);
  record.reported = object.at("coverage").value("reported", record.reported);
  record.link_devices = object.at("coverage").value("links", record.link_devices);
  record.error = object.at("error");
  if (const json derivation = object.value("derivation", json{}); !derivation.is_null())
    record.derivation = {derivation.at("parent"), derivation.at("vary")};
  object.at("coverage").at("items").get_to(record.covered);
  record.percent = object.at("coverage").at("percent");
  record.execution = from_seconds(object.at("time").at("execution"));
  record.response = from_seconds(object.at("time").at("response"));
  record.history = object.at("history");
  object.at("path").get_to(record.path);
  for (const json& range : object.at("relatedtestcases"))
    record.related_changes.push_back({range.at(0), range.at(1)});
  decode_sightings(object.value("sightings", json{}), record);
  return record;
}

}  // namespace notspot
