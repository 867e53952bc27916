#include "controller/trees.h"
#include "controller/nearness.h"
#include "history/blind_spots.h"
#include "history/testcase_events.h"

#include <fmt/core.h>

#include <algorithm>
#include <cctype>
#include <set>
#include <tuple>
#include "history/properties/properties.h"
#include "model/time_limits.h"

namespace notspot {
namespace {

void add_each(Tree& parent, const std::string& label, const std::vector<std::string>& texts) {
  parent.children.reserve(parent.children.size() + texts.size());
  for (const std::string& text : texts) parent.add(label, text);
}

// Never with an exponent, which rules would take for text.
std::string rule_number(double number) {
  std::string text = fmt::format("{:.6f}", number);
  text.erase(text.find_last_not_of('0') + 1);
  if (text.ends_with('.')) text.pop_back();
  return text;
}

// A property's name may be any text, and a label has to suit both rules and XML.
std::string label_for(std::string_view name) {
  std::string label{name};
  std::ranges::replace_if(
      label, [](unsigned char c) { return c < 0x80 && !std::isalnum(c) && c != '-' && c != '.'; },
      '_');
  return label.find_first_of("0123456789-.") == 0 ? "_" + label : label;
}

// A window is a packet unlike any before it. Where the protocol is unknown, only sizes tell.
void add_packet_nodes(Tree& tree, const RunPackets& packets) {
  std::set<std::tuple<std::string_view, std::string_view, std::size_t>> seen;
  std::vector<std::string> windows;
  for (const auto& [direction, kind, bytes, delay] : packets.after_return) {
    const std::string number = std::to_string(tree.children.size() + 1);
    Tree& packet = tree.add("packet");
    packet.add("number", number);
    packet.add("direction", direction);
    packet.add("kind", kind);
    packet.add("bytes", std::to_string(bytes));
    packet.add("delay", format_seconds(delay));
    if (seen.emplace(direction, kind, kind == "data" || kind == "datagram" ? bytes : 0).second)
      windows.push_back(number);
  }
  tree.add("count", std::to_string(packets.after_return.size()));
  add_each(tree, "window", windows);
  if (!packets.cut.empty()) tree.add("cut", packets.cut);
  if (!packets.second_cut.empty()) tree.add("second-cut", packets.second_cut);
}

void add_coverage(Tree& coverage, const Record& record) {
  add_each(coverage, "item", record.covered);
  add_each(coverage, "item", record.reported);
  coverage.add("percent", rule_number(record.percent));
  for (const std::string kind : {"line", "branch"}) {
    const auto& measured = record.judgement.measurements;
    if (const auto percent = measured.find(kind + "-coverage"); percent != measured.end())
      coverage.add(kind, rule_number(percent->second));
  }
}

void add_labels(Shape& parent, std::initializer_list<std::string_view> paths) {
  for (const std::string_view path : paths) parent.at(path);
}

}  // namespace

TrialTrees::TrialTrees(const Scenario& scenario)
    : scenario_{scenario}, process_{scenario.process}, written_{written_suite_of(scenario)} {
  std::set<std::string> keys;
  for (const Variation& variation : all_variations(scenario.vary))
    for (const VariationPart& part : variation_parts(variation)) keys.emplace(part.key);
  varied_keys_.assign(keys.begin(), keys.end());
}

Tree TrialTrees::of(const Trial& trial, const TrialFacts& facts, const WantedLabels& wanted) const {
  if (written_) return written_->tree_of(trial);
  Tree tree{"tc"};
  tree.add("id", trial.name);
  tree.add("test", trial.test.id);
  if (wanted("step")) add_each(tree, "step", step_names(process_, trial.test.path.steps));
  Duration offline{};
  for (const auto& [crossing, length] : facts.crossings) {
    Tree& node = tree.add("crossing");
    node.add("zone", std::to_string(crossing.zone + 1));
    node.add("entry", process_.steps[crossing.pair.entry].name);
    node.add("exit", process_.steps[crossing.pair.exit].name);
    node.add("length", format_seconds(length));
    offline += length;
  }
  if (wanted("coverage")) add_each(tree.add("coverage"), "item", facts.items);
  if (wanted("variation")) add_variation(tree.add("variation"), trial.variation);

  Tree& cost = tree.add("cost");
  cost.add("steps", std::to_string(trial.test.path.steps.size()));
  cost.add("seconds", format_seconds(facts.length));
  cost.add("offline", format_seconds(offline));
  tree.add("promised", format_seconds(scenario_.expect.cache_holds_for));
  if (!trial.parent.empty()) tree.add("parent", trial.parent);
  return tree;
}

void TrialTrees::add_variation(Tree& tree, const Variation& variation) const {
  // As text, "as-modelled" would be greater than any number: so what is not varied has no node.
  tree.add("name", to_string(variation));
  const std::vector<VariationPart> parts = variation_parts(variation);
  for (const VariationPart& part : parts) tree.add(std::string{part.key}, part.value);
  if (const auto& cut = variation.cut_at) tree.add("packet", std::to_string(cut->number));
  if (const auto& cut = variation.second_cut_at)
    tree.add("second-packet", std::to_string(cut->number));
  for (const VariationPart& part : parts) tree.add("part", part.label);
  for (const VariationPart& part : parts)
    if (part.key != "outage") tree.add("kind", part.label);

  std::set<std::string> keys{varied_keys_.begin(), varied_keys_.end()};
  for (const VariationPart& part : parts) keys.emplace(part.key);
  std::vector<std::string> levels;
  for (const std::string& key : keys) {
    const auto part = std::ranges::find(parts, key, &VariationPart::key);
    levels.push_back(part == parts.end() ? "no-" + key : part->label);
  }
  add_each(tree, "level", levels);
  for (std::size_t i = 0; i < levels.size(); ++i)
    for (std::size_t j = i + 1; j < levels.size(); ++j)
      tree.add("pair", levels[i] + "+" + levels[j]);
}

Tree record_tree(const Record& record, const Expectations& expect,
                 const std::vector<std::string>& related_names, const WantedLabels& wanted) {
  const Judgement& judgement = record.judgement;
  Tree tree{"log"};
  tree.children.reserve(12);
  tree.add("number", std::to_string(record.number));
  tree.add("name", record.name);
  tree.add("verdict", std::string{to_string(judgement.verdict)});
  tree.add("faultdetection", std::to_string(failed_checks(record)));
  if (wanted("path")) add_each(tree.add("path"), "event", record.path);
  if (wanted("coverage")) add_coverage(tree.add("coverage"), record);
  if (wanted("time")) {
    Tree& time = tree.add("time");
    time.add("execution", format_seconds(record.execution));
    time.add("response", format_seconds(record.response));
  }
  tree.add("rule", record.rule);
  if (wanted("relatedtestcases")) add_each(tree.add("relatedtestcases"), "name", related_names);
  if (wanted("checks")) {
    Tree& checks = tree.add("checks");
    for (const Finding& finding : judgement.findings)
      checks.add(label_for(to_string(finding.check)), std::string{to_string(finding.verdict)});
  }
  if (wanted("measurements")) {
    Tree& measurements = tree.add("measurements");
    for (const auto& [name, value] : judgement.measurements)
      measurements.add(label_for(name), rule_number(value));
  }
  if (wanted("nearness")) {
    Tree& nearness = tree.add("nearness");
    for (const auto& [check, share] : nearness_of(judgement, expect))
      nearness.add(label_for(to_string(check)), rule_number(share));
  }
  if (wanted("packets")) add_packet_nodes(tree.add("packets"), record.packets);
  if (wanted("new")) {
    Tree& novelties = tree.add("new");
    for (const Sighting& novelty : record.novelties) novelties.add(novelty.kind, novelty.text);
  }
  return tree;
}

CampaignTrees::CampaignTrees(const CampaignResults& results) : results_{results} {
  for (const Scenario* scenario : scenarios_of(results)) by_scenario_.emplace_back(*scenario);
}

Tree CampaignTrees::of(const Trial& trial, const TrialFacts& facts,
                       const WantedLabels& wanted) const {
  if (results_.further.empty()) return by_scenario_.front().of(trial, facts, wanted);
  Tree tree = by_scenario_[trial.scenario].of(trial, facts, wanted);
  tree.add("scenario", scenario_of(results_, trial).name);
  return tree;
}

Tree CampaignTrees::of(const Record& record, const std::vector<std::string>& related_names,
                       const WantedLabels& wanted) const {
  const Scenario& scenario = scenario_of(results_, record);
  Tree tree = record_tree(record, scenario.expect, related_names, wanted);
  if (!results_.further.empty()) tree.add("scenario", scenario.name);
  return tree;
}

Shape shape_of_trees() {
  Shape trees;
  Shape& trial = trees.at("tc");
  add_labels(trial, {"id", "test", "step", "coverage/item", "promised", "parent"});
  add_labels(trial.at("crossing"), {"zone", "entry", "exit", "length"});
  add_labels(trial.at("cost"), {"steps", "seconds", "offline"});
  add_labels(trial.at("variation"), {"name", "part", "kind", "level", "pair"});

  Shape& record = trees.at("log");
  add_labels(record, {"number", "name", "faultdetection", "path/event", "time/execution",
                      "time/response", "rule", "relatedtestcases/name"});
  add_labels(record.at("coverage"), {"item", "percent", "line", "branch"});
  add_labels(record.at("packets"), {"count", "window", "cut", "second-cut"});
  add_labels(record.at("packets/packet"), {"number", "direction", "kind", "bytes", "delay"});
  add_labels(record.at("new"), {"line", "sequence", "packets", "nearness"});
  const Shape verdict{.values = {"pass", "fail", "inconc", "none", "error"}};
  record.at("verdict") = verdict;
  for (const CheckInfo& info : all_checks) record.at("checks").at(info.name) = verdict;

  Shape& measurements = record.at("measurements");
  add_labels(measurements, {"outages",
                            "longest-outage",
                            "peak-backlog",
                            "peak-memory",
                            "cache-held",
                            "readings-produced",
                            "readings-stored",
                            "readings-lost",
                            "readings-duplicated",
                            "readings-never-logged",
                            "lag",
                            "speed",
                            "line-coverage",
                            "branch-coverage",
                            "joules",
                            "joules-active",
                            "packets-lost-percent",
                            "packet-delay",
                            "packet-jitter",
                            failed_verdicts,
                            lost_in_long_outages,
                            overdue_at_the_end,
                            cut_but_unseen});
  record.at("nearness").at(to_string(Check::cache_holds));
  for (const TimeLimit& limit : time_limits) {
    if (limit.measurement.empty()) continue;
    measurements.at(limit.measurement);
    record.at("nearness").at(to_string(limit.check));
  }
  return trees;
}

void add_energy_labels(Shape& trees, const Scenario& scenario) {
  if (!scenario.logged_events.contains(events::radio_energy)) return;
  for (const Device& device : scenario.devices)
    if (device.link) trees.at("log/measurements").at(label_for("joules-of-" + device.name));
}

void add_property_labels(Shape& trees, const Expectations& expect) {
  Shape& record = trees.at("log");
  const Shape verdict = record.at("verdict");
  for (const Property* property : properties_of(expect)) {
    record.at("checks").at(label_for(property->name)) = verdict;
    record.at("nearness").at(label_for(property->name));
    record.at("measurements").at(label_for(nearness_measurement(*property)));
  }
}

}  // namespace notspot
