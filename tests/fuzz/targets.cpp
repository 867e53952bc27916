#include "tests/fuzz/targets.h"

#include <algorithm>
#include <fstream>
#include <stdexcept>

#include "base/text/decoding.h"
#include "base/text/spellings.h"
#include "base/text/text.h"
#include "base/yaml/yaml_edit.h"
#include "controller/batch/study_reader.h"
#include "controller/rules/engine.h"
#include "controller/rules/tree_file.h"
#include "controller/scenario_rules.h"
#include "emulator/ip/dns.h"
#include "emulator/ip/nat_table.h"
#include "emulator/ip/packet_kind.h"
#include "emulator/ip/portal.h"
#include "emulator/mqtt/packet.h"
#include "emulator/programs/output/event_mapper.h"
#include "emulator/programs/output/lines.h"
#include "generator/saved_suite.h"
#include "history/history_file.h"
#include "history/judgement.h"
#include "history/thinning/thinned_history.h"
#include "history/titan_log.h"
#include "importers/formats.h"
#include "importers/import_diagram.h"
#include "importers/learn/learn.h"
#include "importers/ttcn/modules.h"
#include "model/field/gpx.h"
#include "model/field/link_trace.h"
#include "model/field/ns2_movements.h"
#include "model/field/recorded_link.h"
#include "model/field/route.h"
#include "model/guards/interpreter.h"
#include "model/guards/parser.h"
#include "model/scenario_reader.h"
#include "model/titan_config.h"
#include "model/zones.h"
#include "tests/support/places.h"

namespace notspot::fuzz {
namespace {

void promise(bool kept, const std::string& what) {
  if (!kept) throw std::logic_error{"broken promise: " + what};
}

// What we write ourselves, we must be able to read.
template <class Read>
auto read_back(const Read& read) {
  try {
    return read();
  } catch (const InputError& error) {
    throw std::logic_error{std::string{"our own output was refused: "} + error.what()};
  }
}

const std::string small_scenario = R"(
devices: {truck: {link: plain}, cloud: {}}
process:
  start: a
  steps: {a: {}, b: {outage: 0.9}, c: {}}
  transitions: [a -> b -> c, {from: a, to: c, id: direct}]
)";

const testing::TempDir& folder() {
  static const testing::TempDir made;
  static const std::string scenario = made.write("scenario.yaml", small_scenario);
  return made;
}

// Not through TempDir::write, which waits for the disk.
std::filesystem::path file_of(const std::string& bytes) {
  const std::filesystem::path file = folder().path() / "input";
  std::filesystem::remove(file);
  std::ofstream{file, std::ios::binary} << bytes;
  return file;
}

std::string text_of(const std::string& bytes) { return decode_text(bytes, "input"); }

void text(const std::string& bytes) {
  std::vector<Diagnostic> warnings;
  promise(!find_invalid_utf8(printable(bytes)), "printable text is UTF-8");
  const std::string text = decode_legacy_text(bytes, "input", warnings);
  promise(!find_invalid_utf8(text) && text.find('\r') == std::string::npos, "text is clean");
}

void value(const std::string& bytes) {
  parse_bandwidth(bytes);
  parse_size(bytes);
  for (const char mark : {'.', ','}) spelt_number(bytes, mark);
  for (const DateOrder order : {DateOrder::day_first, DateOrder::month_first})
    spelt_moment(bytes, order);
  if (const auto duration = parse_duration(bytes))
    promise(parse_duration(duration_token(*duration)) == duration, "a duration reads back");
  if (find_invalid_utf8(bytes)) return;
  const YamlNode list = read_back([&] { return parse_yaml("[" + yaml_scalar(bytes) + "]", ""); });
  promise(list.items.size() == 1 && list.items[0].text == bytes, "a name reads back");
}

Scenario scenario_of(const std::string& text, const std::vector<std::string>& overrides = {}) {
  const Scenario scenario = parse_scenario({folder().path() / "input",
                                            text,
                                            overrides,
                                            {{"link.up", "1\n2\n5000\n"},
                                             {"way.ns", "$node_(0) set X_ 1\n"},
                                             {"drive.csv",
                                              "day,at,car,RSRP\n2024-01-02,10:00,a,-90\n2024-01-02,"
                                              "10:01,a,-120\n2024-01-02,10:02,a,-90\n"}}});
  if (!scenario.ttcn3) find_zones(scenario.process, scenario.threshold);
  if (!scenario.rules.empty()) rules_of(scenario);
  return scenario;
}

void scenario(const std::string& bytes) { scenario_of(text_of(bytes)); }

void guard(const std::string& bytes) {
  const std::vector<guards::Variable> variables{{"n", 5.0}, {"on", true}, {"mode", std::string{}}};
  guards::Values values{5.0, true, std::string{"idle"}};
  try {
    guards::evaluate(guards::parse_guard(bytes, variables, {}).test, values);
  } catch (const InputError&) {
    guards::run_action(guards::parse_action(bytes, variables, {}), variables, values);
  }
}

void one_override(const std::string& bytes) { scenario_of(small_scenario, {bytes}); }

void yaml_edit(const std::string& bytes) {
  const std::string text = text_of(bytes);
  const YamlNode root = parse_yaml(text, "input");
  YamlEditor editor{text, "input"};
  promise(editor.text() == text, "no edit changes nothing");
  for (const YamlEntry& entry : root.entries) {
    if (!entry.value.items.empty())
      editor.insert({entry.key}, 0, "{a: b}");
    else if (!entry.value.entries.empty())
      editor.set({entry.key, "added"}, "[1, 2]");
    else
      editor.remove({entry.key});
  }
  editor.text();
}

void study(const std::string& bytes) {
  const Study study = read_study(file_of(bytes));
  for (const Setting& setting : study.fixed)
    read_back([&] { return parse_yaml(setting.yaml, ""); });
}

void suite(const std::string& bytes) {
  static const Scenario scenario = scenario_of(small_scenario);
  review_suite(scenario, find_zones(scenario.process, 0.5), read_saved_suite(file_of(bytes)));
}

void history(const std::string& bytes) {
  History history = parse_history(text_of(bytes), "input");
  std::string written;
  for (const Event& event : history) written += to_json_line(event);
  promise(read_back([&] { return parse_history(written, ""); }).size() == history.size(),
          "a history reads back");
  const Expectations expect;
  ThinnedHistory thinned{expect, {.events = 8, .settling = Duration{1}}};
  for (const Event& event : history) thinned.add(event);
  thinned.finish([&] { return history; });
  const Judgement whole = judge(history, expect);
  Judgement thin = judge(thinned.events(), expect);
  thinned.amend(thin);
  promise(thin.measurements == whole.measurements &&
              std::ranges::equal(thin.findings, whole.findings, {}, &Finding::summary,
                                 &Finding::summary),
          "thinning changes no judgement");
  trip_of(history);
}

void titan_log(const std::string& bytes) {
  for (const Event& event : titan_events(bytes, "mtc")) to_json_line(event);
}

// Its includes are beside it, and may be the file itself.
void titan_configuration(const std::string& bytes) {
  folder().write("main.cfg", bytes);
  const TitanConfig config = read_titan_config(
      {"main.cfg"}, [&](const auto& name) { return folder().path() / name.filename(); });
  for (const TitanConfig::File& one : config.files)
    promise(without_harness_sections(one.text) == one.text + "\n", "no such section is left");
}

void rule(const std::string& bytes) {
  static const SubRules sub_rules{{"ran", {"tc/id = {log}:log/name", argument_locator("ran", "")}}};
  RuleEngine engine{{parse_rule(bytes, argument_locator("RULE", bytes), {&sub_rules})}};
  for (const char* id : {"T1", "T2"})
    engine.add_trial({"tc", "", {{"id", id}, {"n", "1.5"}, {"path", "", {{"step", id}}}}});
  const std::size_t before = engine.eligible(0).count();
  engine.add_record({"log", "", {{"number", "1"}, {"name", "T1"}, {"verdict", "fail"}}});
  engine.eligible(0);
  engine.keep_records(0);
  promise(engine.eligible(0).count() == before, "a record can be taken back");
}

void trees(const std::string& bytes) {
  const std::string text = "tc/n > 1 or max(tc//*) = {tc}:tc/id";
  RuleEngine engine{{parse_rule(text, argument_locator("RULE", text))}};
  read_trees(file_of(bytes), "tc", [&](const Tree& tree, const auto& where) {
    where();
    tree_xml(tree);
    engine.add_trial(tree);
  });
  engine.eligible(0);
}

void link_trace(const std::string& bytes) {
  const Playback playback{parse_link_trace(text_of(bytes), "input"), {}};
  Duration last{};
  for (const Interval& outage : playback.outages(std::chrono::seconds{10}, 100)) {
    promise(last <= outage.begin && outage.begin < outage.end, "outages ascend");
    last = outage.end;
  }
}

void gpx(const std::string& bytes) {
  const std::string text = text_of(bytes);
  const Gpx gpx = parse_gpx(text, "input");
  route_along({}, gpx, points_of(gpx.tracks).front().place, text, "input");
}

void ns2(const std::string& bytes) {
  for (const auto& [number, node] : parse_ns2_movements(text_of(bytes), "input")) {
    promise(std::ranges::is_sorted(track_of(node), {}, &Waypoint::t), "a track goes forwards");
  }
}

void read_back_sketch(const Sketch& sketch) {
  const Scenario scenario = read_back([&] { return parse_scenario({"", scenario_yaml(sketch)}); });
  promise(scenario.process.steps.size() == sketch.steps.size(), "every step is written");
}

void event_log(const std::string& bytes) {
  FieldData data;
  read_event_log(text_of(bytes), "input", data);
  const LearnedModel model = learn_model(data);
  Sketch sketch = sketch_of(model);
  sketch.name = "learned";
  settle_endpoints(sketch, endpoint_clues(model), {}, "input", data.warnings);
  read_back_sketch(sketch);
}

void diagram(const std::string& bytes) {
  std::vector<Diagnostic> warnings;
  const Source source = read_source(file_of(bytes), warnings);
  if (const ImportFormat& format = format_of(source); format.read_diagram)
    read_back_sketch(import_diagram(format.read_diagram(source), {}, "input").sketch);
}

void ttcn3(const std::string& bytes) { read_ttcn3_modules({Source{"input", text_of(bytes)}}); }

void mqtt_stream(const std::string& bytes) {
  mqtt::topic_matches(bytes.substr(0, bytes.size() / 2), bytes.substr(bytes.size() / 2));
  // As the data of a TCP segment to MQTT's port.
  std::string segment;
  for (const std::uint32_t word :
       {0x45000028U + static_cast<std::uint32_t>(std::min<std::size_t>(bytes.size(), 1460)), 0U,
        0x40060000U, 1U, 2U, std::uint32_t{mqtt::port}, 0U, 0U, 0x50100000U, 0U})
    append_big_endian(segment, word, 4);
  segment += bytes.substr(0, 1460);
  kind_of_packet(IpPacket::from(std::vector<std::uint8_t>{segment.begin(), segment.end()}).value());
  mqtt::Decoder decoder;
  try {
    for (std::size_t at = 0; at < bytes.size(); at += 7) {
      decoder.feed(bytes.substr(at, 7));
      while (const std::optional<mqtt::Packet> packet = decoder.next()) mqtt::encode(*packet);
    }
  } catch (const mqtt::ProtocolError& error) {
    throw InputError{{}, error.what()};
  }
}

// What a device's programs send, on its way through a NAT to the resolver or to a portal.
void ip_packet(const std::string& bytes) {
  std::optional<IpPacket> packet =
      IpPacket::from(std::vector<std::uint8_t>{bytes.begin(), bytes.end()});
  if (!packet) throw InputError{{}, "this is no IPv4 packet"};
  kind_of_packet(*packet);
  NatTable nat{NatSettings{}, 0x0a0a0a0a, [](const auto&, Duration) {}};
  nat.outward(*packet, {});
  const auto any_name = [](const std::string&) { return std::optional<std::uint32_t>{1}; };
  for (std::optional<IpPacket> answer :
       {answer_look_up(*packet, any_name, {}), answer_as_portal(*packet, 1),
        packet->host_unreachable(1)}) {
    if (!answer) continue;
    promise(IpPacket::from(answer->bytes()).has_value(), "an answer is a packet");
    nat.inward(*answer, {});
    nat.admits(*answer, {});
  }
}

void program_output(const std::string& bytes) {
  static const std::vector<EventPattern> patterns{
      {R"(^(?P<id>\d+)(?: (?P<value>.*))?$)", "stored", {}, {{"source", "truck-${id}"}}}};
  EventMapper mapper{patterns};
  LineSplitter lines{[&](std::string_view line, bool) {
    for (const Event& event : mapper.events_in(without_escapes(line), Stream::out))
      promise(!find_invalid_utf8(to_json_line(event)), "an event is UTF-8");
  }};
  lines.feed(bytes);
  lines.flush(true);
}

}  // namespace

const std::map<std::string, Target>& targets() {
  // A diagram's content tells its format, so those targets differ only in what they start from.
  static const std::map<std::string, Target> all{{"bpmn", diagram},
                                                 {"dot", diagram},
                                                 {"drawio", diagram},
                                                 {"edge-list", diagram},
                                                 {"event-log", event_log},
                                                 {"gpx", gpx},
                                                 {"graphml", diagram},
                                                 {"graphwalker", diagram},
                                                 {"guard", guard},
                                                 {"history", history},
                                                 {"ip-packet", ip_packet},
                                                 {"link-trace", link_trace},
                                                 {"markdown", diagram},
                                                 {"mermaid", diagram},
                                                 {"mqtt", mqtt_stream},
                                                 {"ns2", ns2},
                                                 {"override", one_override},
                                                 {"plantuml", diagram},
                                                 {"program-output", program_output},
                                                 {"rule", rule},
                                                 {"scenario", scenario},
                                                 {"scxml", diagram},
                                                 {"study", study},
                                                 {"suite", suite},
                                                 {"text", text},
                                                 {"titan-config", titan_configuration},
                                                 {"titan-log", titan_log},
                                                 {"trees", trees},
                                                 {"ttcn3", ttcn3},
                                                 {"value", value},
                                                 {"xstate", diagram},
                                                 {"yaml-edit", yaml_edit}};
  return all;
}

bool feed(Target target, const std::string& bytes) {
  try {
    target(bytes);
    return true;
  } catch (const InputError& error) {
    promise(!error.diagnostic().message.empty(), "a refusal has a cause");
    return false;
  }
}

}  // namespace notspot::fuzz
