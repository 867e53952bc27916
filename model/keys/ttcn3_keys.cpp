#include "model/keys/ttcn3_keys.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <tuple>

#include "base/lists.h"
#include "model/keys/key_table.h"
#include "model/keys/program_keys.h"
#include "model/keys/values.h"
#include "model/titan_config.h"
#include "model/ttcn3.h"

namespace notspot {
namespace {

struct SuiteDraft : Ttcn3Suite {
  const Scenario* scenario = nullptr;
};

const KeyTable<CoverageObject> coverage_object_keys{
    "a coverage object",
    {{"send", "a pattern for a message that the suite sends", shapes::text,
      [](CoverageObject& c, const YamlEntry& e) { c.send = read_expression(e); }},
     {"receive", "a pattern for a message that it receives", shapes::text,
      [](CoverageObject& c, const YamlEntry& e) { c.receive = read_expression(e); }}},
    "receive"};

const KeyTable<TestcaseOutage> testcase_outage_keys{
    "an outage",
    {{"for", "how long it lasts", shapes::duration,
      [](TestcaseOutage& o, const YamlEntry& e) {
        o.length = read_duration(e, std::chrono::milliseconds{1});
      },
      true},
     {"after", "how long after the testcase's start it begins", shapes::duration,
      [](TestcaseOutage& o, const YamlEntry& e) { o.after = read_duration(e); }}},
    "for"};

void read_coverage_objects(SuiteDraft& suite, const YamlEntry& entry) {
  for (const YamlEntry& item : read_named(entry)) {
    CoverageObject& object = suite.coverage.emplace_back(CoverageObject{item.key});
    read_keys(item.value, coverage_object_keys, object);
    if (object.send.empty() && object.receive.empty())
      reject(item, "a coverage object needs a pattern", "give it 'send', 'receive' or both");
  }
}

void read_testcase_outages(SuiteDraft& suite, const YamlEntry& entry) {
  suite.outages.clear();
  for (const YamlEntry& item : read_one_or_more(entry)) {
    std::optional<TestcaseOutage> outage;
    if (item.value.text != "none") read_keys(item.value, testcase_outage_keys, outage.emplace());
    if (std::ranges::count(suite.outages, outage) > 0) reject(item, "this outage is listed twice");
    suite.outages.push_back(outage);
  }
  if (suite.outages.empty()) suite.outages.emplace_back();
}

void read_suite_device(SuiteDraft& suite, const YamlEntry& entry) {
  suite.device = read_one_of(entry, mapped(suite.scenario->devices, &Device::name));
}

const KeyTable<SuiteDraft> ttcn3_keys{
    "'ttcn3'",
    {{"modules", "the TTCN-3 files", shapes::list_of<shapes::text>,
      [](SuiteDraft& s, const YamlEntry& e) { s.modules = read_files(e); }, true},
     {"sources", "test ports and external functions in C++, and ASN.1 modules",
      shapes::list_of<shapes::text>,
      [](SuiteDraft& s, const YamlEntry& e) { s.sources = read_files(e); }},
     {"flags", "further arguments for g++", shapes::list_of<shapes::text>,
      [](SuiteDraft& s, const YamlEntry& e) {
        for (const YamlEntry& item : read_list(e)) s.flags.push_back(read_name(item));
      }},
     {"parameters", "module parameters, as TTCN-3 values", shapes::named<shapes::text>,
      [](SuiteDraft& s, const YamlEntry& e) {
        for (const YamlEntry& item : read_named(e))
          s.parameters.emplace_back(item.key, read_name(item));
      }},
     {"config", "a Titan configuration file", shapes::text,
      [](SuiteDraft& s, const YamlEntry& e) {
        s.config = {read_name(e), e.value.where};
      }},
     {"parallel", "whether to use Titan's parallel mode", shapes::on_off,
      [](SuiteDraft& s, const YamlEntry& e) { s.parallel = read_switch(e); }},
     {"device", "where the suite runs", shapes::text, read_suite_device},
     {"time-limit", "how long a testcase may take", shapes::duration,
      [](SuiteDraft& s, const YamlEntry& e) {
        s.time_limit = read_duration(e, std::chrono::milliseconds{1});
      }},
     {"coverage", "what the messages of a campaign should cover",
      shapes::named<shapes::keys_of<coverage_object_keys>>, read_coverage_objects},
     {"outages", "the outages to run each testcase under",
      shapes::one_or_more<shapes::either<shapes::none, shapes::keys_of<testcase_outage_keys>>>,
      read_testcase_outages}},
    "modules"};

// One that runs nothing else, if there is one, and preferably behind a link.
DeviceId default_suite_device(const std::vector<Device>& devices) {
  const auto fitness = [](const Device& device) {
    return std::tuple{device.deployment.programs.empty(), !device.fleet, device.link.has_value()};
  };
  return std::ranges::max_element(devices, {}, fitness) - devices.begin();
}

void refuse_beside_ttcn3(const YamlNode& node, std::string_view key, const std::string& hint) {
  if (const auto entry = std::ranges::find(node.entries, key, &YamlEntry::key);
      entry != node.entries.end())
    throw InputError{entry->where, fmt::format("'{}' does not go with 'ttcn3'", key), hint};
}

// Nothing may be written here that would have no effect.
void check_testbed_keys(const YamlNode& devices, const YamlNode& root) {
  const std::string cutting = "cut links with 'outages' under 'ttcn3', or action(\"link-down\")";
  const std::string judging = "the testcases do the judging";
  bool used = devices.entries.empty() || root.find("ttcn3")->find("device");
  for (const YamlEntry& device : devices.entries) {
    for (const std::string_view key : {"route", "outage", "spread"})
      refuse_beside_ttcn3(device.value, key, cutting);
    refuse_beside_ttcn3(device.value, "applications", "remove one of the two");
    if (const YamlNode* link = device.value.find("link"))
      refuse_beside_ttcn3(*link, "trace", cutting);
    refuse_beside_ttcn3(device.value, "collect", judging);
    if (const YamlNode* programs = device.value.find("programs")) {
      used = true;
      refuse_beside_ttcn3(*programs, "produces", judging);
      for (const YamlNode& program : programs->items)
        refuse_beside_ttcn3(program, "produces", judging);
    } else {
      refuse_beside_ttcn3(device.value, "count", "only a device with 'programs' can be a fleet");
    }
  }
  if (!used)
    throw InputError{devices.where, "no device has 'programs', so the suite would use none of them",
                     "give one the system's 'programs', or leave 'devices' out"};
}

}  // namespace

const ValueShape shapes::ttcn3 = keys_of<ttcn3_keys>;

void read_ttcn3(Scenario& scenario, const YamlEntry& entry) {
  SuiteDraft suite;
  suite.scenario = &scenario;
  suite.where = entry.where;
  if (entry.value.kind == YamlNode::Kind::list)
    suite.modules = read_files(entry);
  else
    read_keys(entry.value, ttcn3_keys, suite);
  if (suite.modules.empty()) reject(entry, "'ttcn3' names no module");
  if (!suite.device && has_programs(scenario))
    suite.device = default_suite_device(scenario.devices);

  std::vector<Located<std::string>>& files = scenario.programs.files;
  files.insert(files.end(), suite.modules.begin(), suite.modules.end());
  files.insert(files.end(), suite.sources.begin(), suite.sources.end());
  if (suite.config) {
    files.push_back(*suite.config);
    const auto folder = std::filesystem::path{scenario.source.file}.parent_path();
    for (const std::string& name : included_by_titan_config(folder, suite.config->value))
      files.push_back({name, suite.config->where});
  }
  scenario.ttcn3 = std::make_shared<Ttcn3Suite>(suite);

  const auto is_outage = [](const auto& outage) { return outage.has_value(); };
  if (std::ranges::any_of(suite.outages, is_outage) && !device_to_cut(scenario))
    throw InputError{entry.value.find("outages")->where, "there is no link for an outage to cut",
                     "put the suite and the system's 'programs' on two devices, one with a 'link'"};
  if (suite.device && scenario.devices[*suite.device].fleet)
    throw InputError{scenario.devices[*suite.device].where,
                     "the suite runs once, so its device can have no 'count'",
                     "leave it out, or name another 'device' under 'ttcn3'"};
}

void check_keys_beside_ttcn3(const YamlNode& root) {
  if (const YamlNode* devices = root.find("devices")) check_testbed_keys(*devices, root);
  constexpr std::array<std::string_view, 7> usable{"notspot", "name",    "devices", "files",
                                                   "ttcn3",   "max-lag", "rules"};
  for (const YamlEntry& entry : root.entries) {
    if (std::ranges::count(usable, entry.key) > 0) continue;
    const bool of_outages = entry.key == "vary" || entry.key == "outages";
    throw InputError{entry.where, fmt::format("'{}' does not go with 'ttcn3'", entry.key),
                     of_outages ? "list outages under 'ttcn3', as in 'outages: [none, 5s]'"
                                : "beside it stand name, devices, files, max-lag and rules"};
  }
}

}  // namespace notspot
