#include "controller/batch/study_reader.h"

#include <fmt/core.h>

#include <algorithm>
#include <limits>
#include <numeric>
#include <set>

#include "base/lists.h"
#include "base/system/files.h"
#include "base/text/text.h"
#include "controller/batch/scatter.h"
#include "controller/campaign.h"
#include "model/keys/key_table.h"
#include "model/keys/sections.h"
#include "model/keys/values.h"

namespace notspot {
namespace {

constexpr int study_format = 1;
constexpr std::size_t most_points = 100'000;
constexpr std::int64_t highest_budget = 1'000'000'000;
constexpr std::int64_t most_campaigns = 1'000'000;

std::string flow_scalar(const std::string& text, bool quoted) {
  const auto is_plain = [](unsigned char c) {
    return std::isalnum(c) || c > 0x7f ||
           std::string_view{"._-+/%"}.find(static_cast<char>(c)) != std::string_view::npos;
  };
  if (!quoted && !text.empty() && text[0] != '%' && text != "-" && !text.starts_with("---") &&
      !text.starts_with("...") && std::ranges::all_of(text, is_plain))
    return text;
  std::string out = "\"";
  for (const char c : text) {
    if (static_cast<unsigned char>(c) < ' ' || c == 0x7f)
      out += fmt::format("\\x{:02x}", c);
    else
      out += c == '"' || c == '\\' ? std::string{'\\', c} : std::string{c};
  }
  return out + '"';
}

Setting setting_of(const std::string& key, const YamlEntry& entry) {
  const YamlNode& value = entry.value;
  Setting setting{key, flow_yaml(value), {}, value.where};
  setting.label = value.kind == YamlNode::Kind::scalar ? value.text : setting.yaml;
  if (key == "strategy") setting.yaml = strategy_names()[read_one_of(entry, strategy_names())];
  if (key == "suite") setting.yaml = read_name(entry);
  if (key == "budget") setting.yaml = std::to_string(read_integer(entry, 1, highest_budget));
  return setting;
}

void check_key(const Study& study, const YamlEntry& entry) {
  const auto refuse = [&](const std::string& message, const std::string& hint) {
    throw InputError{entry.where, message, hint};
  };
  for (const std::string own : {"seeds", "scenario", "keep", "generate-only", "scatter"})
    if (entry.key == own || entry.key + "s" == own)
      refuse(fmt::format("'{}' does not go here", entry.key),
             fmt::format("give '{}' at the top of the study", own));
  if (entry.key.find('=') != std::string::npos) refuse("a key holds no '='", "write KEY: VALUE");
  const auto is_same = [&](const Setting& setting) {
    return setting.key == entry.key || (!scenario_key(entry.key).empty() &&
                                        scenario_key(setting.key) == scenario_key(entry.key));
  };
  if (std::ranges::any_of(study.fixed, is_same) ||
      std::ranges::any_of(study.axes, [&](const Axis& axis) { return is_same(axis[0]); }))
    refuse(fmt::format("the study gives '{}' twice", entry.key), "leave one out");
}

void read_fixed(Study& study, const YamlEntry& entry) {
  check_key(study, entry);
  study.fixed.push_back(setting_of(entry.key, entry));
}

void add_axis(Study& study, const YamlEntry& entry, Axis axis) {
  if (axis.empty())
    reject(entry, fmt::format("'{}' has no values", entry.key),
           "list some; the empty list as a value is [[]]");
  std::set<std::string_view> labels;
  std::set<std::string_view> values;
  for (const Setting& setting : axis)
    if (!labels.insert(setting.label).second || !values.insert(setting.yaml).second)
      throw InputError{setting.where, fmt::format("'{}' has this value twice", entry.key),
                       "its runs would count double; leave one out"};
  study.axes.push_back(std::move(axis));
  if (study.point_count() > most_points)
    reject(entry, fmt::format("the sweep is over the limit of {} points", most_points),
           "split the study");
}

// A list of values, or a map that gives each a label.
void read_sweep(Study& study, const YamlEntry& sweep) {
  for (const YamlEntry& entry : read_named(sweep)) {
    check_key(study, entry);
    Axis axis;
    if (entry.value.kind == YamlNode::Kind::map) {
      for (const YamlEntry& named : entry.value.entries) {
        axis.push_back(setting_of(entry.key, {entry.key, named.where, named.value}));
        axis.back().label = named.key;
      }
    } else {
      for (const YamlEntry& item : read_list(entry)) axis.push_back(setting_of(entry.key, item));
    }
    add_axis(study, entry, std::move(axis));
  }
}

void read_study_scenarios(Study& study, const YamlEntry& entry) {
  Axis axis;
  for (const YamlEntry& item : read_list(entry)) {
    StudyScenario scenario{.name = read_name(item)};
    scenario.file = std::filesystem::path{entry.where.file}.parent_path() / scenario.name;
    if (std::error_code ignored; !std::filesystem::is_regular_file(scenario.file, ignored))
      reject(item, fmt::format("there is no file '{}'", printable(scenario.file)),
             "scenarios are relative to the study");
    scenario.text = read_text_file(scenario.file);
    scenario.digest =
        digest_text(derive_seed(0, flow_yaml(parse_yaml(scenario.text, scenario.file))));
    axis.push_back({"scenario", scenario.name, scenario.name, item.where});
    study.scenarios.push_back(std::move(scenario));
  }
  if (entry.value.kind != YamlNode::Kind::scalar) add_axis(study, entry, std::move(axis));
}

void read_seeds(Study& study, const YamlEntry& entry) {
  if (entry.value.kind != YamlNode::Kind::list) {
    study.seeds.resize(read_integer(entry, 1, most_campaigns));
    std::iota(study.seeds.begin(), study.seeds.end(), 1);
  } else {
    study.seeds.clear();
    std::set<Seed> seen;
    for (const YamlEntry& item : read_list(entry)) {
      study.seeds.push_back(read_integer(item, 0, std::numeric_limits<std::int64_t>::max()));
      if (!seen.insert(study.seeds.back()).second)
        reject(item, "this seed is listed twice", "its runs would count double; leave one out");
    }
    if (seen.empty()) reject(entry, "the list of seeds is empty", "write 'seeds: 30' for 1 to 30");
  }
  if (study.campaign_count() > most_campaigns)
    reject(entry,
           fmt::format("{} campaigns are over the limit of {}", study.campaign_count(),
                       most_campaigns),
           "split the study");
}

void read_study_format(Study& /*study*/, const YamlEntry& entry) {
  if (const auto format = read_integer(entry, 1, 1'000'000); format > study_format)
    reject(entry,
           fmt::format("the study is in format {}, and this notspot reads up to {}", format,
                       study_format),
           "upgrade notspot");
}

const ValueShape study_format_shape{shapes::whole<1, study_format>.describe};
const ValueShape strategy_shape{[](Schema& schema) { describe_words(schema, strategy_names()); }};
const ValueShape budget_shape = shapes::whole<1, highest_budget>;
const ValueShape seeds_shape =
    shapes::list_of<shapes::whole<0, std::numeric_limits<std::int64_t>::max()>>;

const KeyTable<Study> study_keys{
    "the study",
    {{"notspot", "the format's version", study_format_shape, read_study_format},
     {"name", "what reports call it", shapes::text,
      [](Study& s, const YamlEntry& e) { s.name = read_name(e); }},
     {"scenario", "a scenario file, or a list of them", shapes::list_of<shapes::text>,
      read_study_scenarios, true},
     {"strategy", "what picks each trial", strategy_shape, read_fixed},
     {"algorithm", "how suites are searched for", shapes::algorithm, read_fixed},
     {"budget", "the most runs of one campaign", budget_shape, read_fixed},
     {"suite", "a saved suite to run, or 'generated'", shapes::text, read_fixed},
     {"set", "scenario keys that every point overrides", shapes::named<shapes::anything>,
      [](Study& s, const YamlEntry& e) {
        for (const YamlEntry& entry : read_named(e)) read_fixed(s, entry);
      }},
     {"sweep", "keys, each with the values to try", shapes::named<shapes::anything>, read_sweep},
     {"seeds", "how many, or a list", seeds_shape, read_seeds},
     {"keep", "whose histories are kept", shapes::one_of<keep_names>,
      [](Study& s, const YamlEntry& e) { s.keep = static_cast<Keep>(read_one_of(e, keep_names)); }},
     {"generate-only", "whether to make suites and run nothing", shapes::on_off,
      [](Study& s, const YamlEntry& e) { s.generate_only = read_switch(e); }},
     {"scatter", "defects to place over each model, by seed", shapes::scatter,
      [](Study& s, const YamlEntry& e) {
        if (s.generate_only)
          reject(e, "only runs can find defects", "leave out 'scatter' or 'generate-only'");
        s.scatter = read_scatter(e);
      }}}};

}  // namespace

const ValueShape shapes::study = keys_of<study_keys>;

std::string flow_yaml(const YamlNode& node) {
  if (node.kind == YamlNode::Kind::empty) return "~";
  if (node.kind == YamlNode::Kind::scalar) return flow_scalar(node.text, node.quoted);
  std::vector<std::string> parts = mapped(node.items, flow_yaml);
  for (const YamlEntry& entry : node.entries)
    parts.push_back(flow_scalar(entry.key, false) + ": " + flow_yaml(entry.value));
  return node.kind == YamlNode::Kind::list ? "[" + joined(parts) + "]" : "{" + joined(parts) + "}";
}

Study read_study(const std::filesystem::path& file) {
  Study study{.name = file.stem(),
              .text = read_text_file(file),
              .folder = std::filesystem::absolute(file).parent_path(),
              .file = file.filename()};
  const YamlNode root = parse_yaml(study.text, file);
  for (const YamlEntry& entry : root.entries)
    if (entry.key == "notspot") read_study_format(study, entry);
  if (root.find("process") && !root.find("scenario"))
    throw InputError{root.where, "this is a scenario, not a study",
                     fmt::format("write a file that says 'scenario: {}' and 'seeds: 30'",
                                 printable(file.filename().string()))};
  read_keys(root, study_keys, study);
  return study;
}

InputError error_in_study(const Study& study, const Point& point, Diagnostic diagnostic) {
  for (const std::vector<Setting>* settings : {&point.swept, &study.fixed}) {
    for (const Setting& setting : *settings) {
      if (diagnostic.where.file != "--set " + scenario_key(setting.key) || setting.where.line == 0)
        continue;
      diagnostic.where = setting.where;
      if (settings == &point.swept && setting.label != setting.yaml && setting.yaml[0] == '[')
        diagnostic.hint = fmt::format("a map under 'sweep' labels values; a key inside is '{}.{}'",
                                      setting.key, printable(setting.label)) +
                          (diagnostic.hint.empty() ? "" : ". Otherwise: " + diagnostic.hint);
      return InputError{diagnostic};
    }
  }
  if (!point.swept.empty()) diagnostic.message += " (at " + printable(describe_point(point)) + ")";
  return InputError{diagnostic};
}

}  // namespace notspot
