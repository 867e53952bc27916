#include "report/ttcn3/suite_module.h"

#include <fmt/core.h>

#include <algorithm>
#include <cctype>
#include <set>

#include "base/text/text.h"
#include "model/schedule.h"

namespace notspot {
namespace {

// Keywords, predefined functions, and what the module itself defines.
constexpr std::string_view taken_identifiers =
    " action activate address alive all alt altstep and and4b any anytype apply bitstring boolean "
    "break call case catch char charstring check clear complement component connect const continue "
    "control create deactivate decmatch decvalue default derefers disconnect display do done else "
    "encode encvalue enumerated error except exception execute extends extension external fail "
    "false float for friend from function get_stringencoding getcall getref getreply getverdict "
    "goto group halt hexstring hostid if ifpresent import in inconc infinity inout integer "
    "interleave isbound ischosen ispresent istemplatekind isvalue kill killed label language "
    "length "
    "lengthof log log2str map match message mixed mod modifies module modulepar mtc noblock none "
    "not not4b not_a_number nowait null objid octetstring of omit on optional or or4b out override "
    "param pass pattern permutation port present private procedure public raise read receive "
    "record "
    "recursive refers regexp rem remove_bom repeat replace reply return rnd running runs select "
    "self send sender set setencode setstate setverdict signature sizeof start stop string2ttcn "
    "subset substr superset system template testcase testcasename timeout timer to trigger true "
    "ttcn2string type union universal unmap value valueof var variant verdicttype while with xor "
    "xor4b NULL Adapter perform_step link_down link_up pass_time time_scale device name seconds "
    "pause ";

constexpr std::string_view action_adapter = R"(
// The adapter. `notspot run` carries out the actions link-down and link-up. To drive and judge a
// system, put your own in a module, and generate again with --adapter MODULE. As this one judges
// nothing, every verdict is none.

modulepar float time_scale := 1.0;

type component Adapter {}

function pass_time(float seconds) runs on Adapter {
  timer pause := seconds * time_scale;
  pause.start;
  pause.timeout;
}

function perform_step(universal charstring device, universal charstring name, float seconds)
runs on Adapter {
  action("step ", name, " on ", device);
  pass_time(seconds);
}

function link_down(universal charstring device) runs on Adapter { action("link-down ", device); }

function link_up(universal charstring device) runs on Adapter { action("link-up ", device); }
)";

// Titan reads UTF-8, and takes a backslash for an escape.
std::string ttcn3_string(std::string_view text) {
  std::string out = "\"";
  for (const char c : printable(text)) out.append(c == '"' || c == '\\' ? 2 : 1, c);
  return out + '"';
}

std::string ttcn3_seconds(Duration duration) {
  const std::string text = format_seconds(duration);
  return text.find('.') == std::string::npos ? text + ".0" : text;
}

// As `run` would time it, but with only the outages of its crossings.
std::string testcase_body(const SuiteView& view, const TestCase& test) {
  const Scenario& scenario = view.scenario;
  const Schedule schedule = make_schedule(scenario, view.zones, {test.id, test, {}}, 0);
  std::vector<std::string> before(schedule.visits.size());
  std::vector<std::string> after(schedule.visits.size());
  for (const PlannedOutage& outage : schedule.outages) {
    if (!outage.crossing) continue;
    const std::string device = ttcn3_string(scenario.devices[outage.device].name);
    before[outage.crossing->first] += "  link_down(" + device + ");\n";
    after[outage.crossing->last] += "  link_up(" + device + ");\n";
  }
  std::string body;
  Duration now{};
  const auto wait_until = [&](Duration t) {
    if (t > now) body += "  pass_time(" + ttcn3_seconds(t - now) + ");\n";
  };
  for (std::size_t i = 0; i < schedule.visits.size(); ++i) {
    const Visit& visit = schedule.visits[i];
    const Step& step = scenario.process.steps[visit.step];
    wait_until(visit.time.begin);
    body += fmt::format("{}  perform_step({}, {}, {});\n{}", before[i],
                        ttcn3_string(declared_name(scenario.devices[step.device])),
                        ttcn3_string(step.name), ttcn3_seconds(visit.time.length()), after[i]);
    now = visit.time.end;
  }
  wait_until(schedule.end);
  return body;
}

}  // namespace

bool is_ttcn3_identifier(std::string_view text) {
  const auto allowed = [](unsigned char c) { return std::isalnum(c) || c == '_'; };
  return !text.empty() && std::isalpha(static_cast<unsigned char>(text.front())) &&
         std::ranges::all_of(text, allowed);
}

std::string ttcn3_identifier(std::string_view text) {
  std::string name;
  for (const char c : text) {
    if (std::isalnum(static_cast<unsigned char>(c)))
      name += c;
    else if (!name.empty() && !name.ends_with('_'))
      name += '_';
  }
  if (name.ends_with('_')) name.pop_back();
  // The conversion functions are named as int2str is.
  static const std::set<std::string, std::less<>> converted{
      "int", "float", "char", "unichar", "bit",  "hex", "oct",
      "str", "enum",  "any",  "cbor",    "bson", "json"};
  const bool converts =
      name.find('2') != std::string::npos && converted.contains(name.substr(0, name.find('2')));
  if (name.empty()) return "suite";
  if (std::isdigit(static_cast<unsigned char>(name.front())) || converts ||
      taken_identifiers.find(" " + name + " ") != std::string_view::npos)
    return "suite_" + name;
  return name;
}

void write_suite_ttcn3(const SuiteView& view, const std::string& name, const std::string& adapter,
                       const TextSink& sink) {
  const std::string module = ttcn3_identifier(name);
  std::string text = fmt::format("// Made by notspot: {}, at threshold {}.\nmodule {} {{\n",
                                 to_string(criteria_of(view.suite)), view.suite.threshold, module);
  text += adapter.empty() ? std::string{action_adapter} : "\nimport from " + adapter + " all;\n";
  std::set<std::string> names{module, adapter};
  std::string control;
  for (const TestCase& test : view.suite.tests) {
    std::string id = ttcn3_identifier(test.id);
    while (!names.insert(id).second) id += "_case";
    text +=
        fmt::format("\ntestcase {}() runs on Adapter {{\n{}}}\n", id, testcase_body(view, test));
    control += "  execute(" + id + "());\n";
  }
  sink(text + "\ncontrol {\n" + control + "}\n\n}\n");
}

}  // namespace notspot
