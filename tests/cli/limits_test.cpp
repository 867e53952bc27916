// Input just past each limit of docs/limits.md, with 1 GiB of memory and 10 s of processor time.
#include <fmt/core.h>

#include <array>
#include <catch2/catch.hpp>
#include <fstream>

#include "base/system/files.h"
#include "tests/support/program.h"

namespace notspot::testing {
namespace {

// Without its unit: 64 for "64 MiB".
std::size_t documented_limit(const std::string& what) {
  const std::string page = read_text_file(source_dir() / "docs/limits.md");
  const std::string label = "\n- " + what + ": ";
  const std::size_t item = page.find(label);
  REQUIRE(item != std::string::npos);
  std::string figure = page.substr(item + label.size(), 20);
  std::erase(figure, ',');
  return std::stoull(figure);
}

// `piece` may hold {0}, for its number.
std::string numbered_copies(std::size_t count, const std::string& piece) {
  const bool is_format = piece.find("{0}") != std::string::npos;
  std::string text;
  for (std::size_t n = 1; n <= count; ++n)
    text += is_format ? fmt::format(fmt::runtime(piece), n) : piece;
  return text;
}

class CappedPlace {
 public:
  CappedPlace() { put("s.yaml", process); }

  std::filesystem::path put(const std::string& name, const std::string& text) const {
    std::ofstream{folder_.path() / name} << text;
    return folder_.path() / name;
  }

  // `command` is split at its spaces.
  SubprocessResult run(const std::string& command, int mebibytes = 1024) const {
    return run_subprocess(
        {"sh", "-fc",
         fmt::format("ulimit -v {} && ulimit -t 10 && exec \"$0\" $1", mebibytes << 10),
         notspot_program(), command},
        {.folder = folder_.path()});
  }

  void check_refusal(const std::string& command, const std::string& message) const {
    const SubprocessResult result = run(command);
    CHECK(result.status == 2);
    CHECK_THAT(result.err, Catch::Contains(message));
  }

  static constexpr const char* process = "process: {start: a, steps: {a: {outage: 1}}}\n";

 private:
  TempDir folder_;
};

TEST_CASE("a file that is too large is refused", "[capped]") {
  const CappedPlace place;
  for (const auto& [what, command] : std::vector<std::pair<std::string, std::string>>{
           {"a scenario, study or rule pack", "zones f"},
           {"a scenario, study or rule pack", "batch f"},
           {"a scenario, study or rule pack", "run s.yaml --set rules=[./f]"},
           {"a diagram or TTCN-3 file", "import f -o out"},
           {"a trace or route", "trace f"},
           {"a saved suite", "verify s.yaml f"},
           {"XML trees for `select`", "select tc --tests f"},
           {"a history or event log", "check f"},
           {"a history or event log", "learn f -o out"},
           {"a history or event log", "check /dev/zero"}}) {
    INFO(command);
    const std::size_t limit = documented_limit(what);
    std::filesystem::resize_file(place.put("f", ""), (limit << 20) + 1);
    place.check_refusal(command, fmt::format("the file is over the limit of {} MiB", limit));
  }
}

// The file is `head`, one `piece` more than the limit allows, and `tail`.
struct PastLimit {
  std::string what;
  std::string command;
  std::string head;
  std::string piece;
  std::string tail;
  std::string message;  // With {} for the limit.
};

TEST_CASE("one more than a limit is refused", "[capped]") {
  const CappedPlace place;
  const std::string process = CappedPlace::process;
  const std::string zones = "zones f";
  const std::string import = "import f -o out";
  const std::string over = "over the limit of {}";
  const std::string deep = "nested more than {} deep";
  const std::string property = process + "properties:\n p:\n";
  const std::vector<PastLimit> cases{
      {"values in a YAML file", zones, "[", "a,", "]", over + " values"},
      {"nesting of YAML", zones, "", "- ", "a", deep},
      {"nesting of JSON", "verify s.yaml f", "", "[", "", deep},
      {"nesting of JSON", import, "{\"models\":", "[", "", deep},
      {"nesting of JSON", "check f", "{\"x\":", "[", "", "at most {} deep"},
      {"fields of an event", "check f", "{", "\"f{0}\":0,", "", "at most {} fields"},
      {"columns of a CSV file", import, "from,to\na,b", ",", "", over + " columns"},
      {"steps", zones, "process:\n start: a\n steps:\n", "  s{0}:\n", "", over},
      {"devices", zones, process + "devices:\n", " d{0}:\n", "", over},
      {"stations", zones, process + "stations:\n", " s{0}: {{at: [0, 0]}}\n", "", over},
      {"corners of all obstacles", zones, process + "obstacles: {o: {loss: 3dB, wall: [",
       "[{0}, 0],", "]}}", over + " corners"},
      {"values of one key of `vary`", zones, process + "vary: {outage: [", "{0}s,", "]}", over},
      {"simulated time of a trial", "run f", process + "recover: 31d", " ", "", over + " d"},
      {"rules", "run f", process + "rules:\n", "- select: tc\n", "", "over {} rules"},
      {"nesting of a rule", "run f", process + "rules: [select: '", "(", "']", deep},
      {"points of a study", "batch f", "scenario: s.yaml\nsweep: {name: [", "n{0},", "]}", over},
      {"programs of a device", zones, process + "devices:\n d:\n  programs:\n", "  - run: [a]\n",
       "", over},
      {"items of `move` or `retire`", zones, "process: {start: a, steps: {a: {move: [",
       "{name: d, to: d},", "]}}}", over + " items"},
      {"properties", zones, process + "properties:\n", " p{0}: {{never: {{event: e}}}}\n", "",
       "at most {} properties"},
      {"fields of a selector or `same`", zones, property + "  never:\n", "   f{0}: 1\n", "",
       over + " fields"},
      {"fields of a selector or `same`", zones, property + "  same: [", "f{0},", "]",
       over + " fields"},
      {"a selector's pattern", zones, property + "  never: {f: {match: ", "a", "}}",
       over + " bytes"},
      {"placed defects", zones, process + "app:\n faults:\n",
       " - {fault: peers-not-told, step: a}\n", "", over + " placed defects"},
      {"variables", zones, "process: {start: a, steps: {a: {}}, variables: {", "v{0}: 0,", "}}",
       over},
      {"tests of `offline-when`", zones,
       process + "devices: {d: {link: {kind: plain, trace: {file: s.yaml, offline-when: [",
       "x < {0},", "]}}}}", over + " tests"},
      {"values in one `derive`", "run f",
       process + "rules:\n- select: tc\n  take: random\n  derive: {cut-at: [", "none,", "]}",
       over + " values"},
      {"diagrams in a text file", import, "", "```mermaid\nflowchart TD\na --> b\n```\n", "",
       over + " diagrams"},
      {"nodes of a diagram", import, "<scxml>", "<state id='s{0}'/>", "</scxml>", over + " steps"},
      {"nesting of JSON", import, "{\"states\":", "{\"a\":", "", deep},
      {"nodes of a diagram", import, "digraph {", "n{0} ", "}", over + " steps"},
      {"lanes of a diagram", import, "from,to,device\n", "s{0},end,d{0}\n", "", over + " lanes"},
      {"nesting of a diagram", import, "digraph {", "{", "", deep},
      {"nesting of a diagram", import, "flowchart TD\n", "subgraph s{0}\n", "", deep}};
  for (const PastLimit& past : cases) {
    INFO(past.what << ": " << past.command);
    const std::size_t limit = documented_limit(past.what);
    place.put("f", past.head + numbered_copies(limit + 1, past.piece) + past.tail);
    place.check_refusal(past.command, fmt::format(fmt::runtime(past.message), limit));
  }
}

TEST_CASE("a small file that expands past a limit is refused", "[capped]") {
  const CappedPlace place;
  const std::string process = CappedPlace::process;
  const std::string import = "import f -o out";
  const auto check = [&](const std::string& what, const std::string& command,
                         const std::string& text, const std::string& message) {
    INFO(what);
    place.put("f", text);
    place.check_refusal(command, fmt::format(fmt::runtime(message), documented_limit(what)));
  };
  std::string laughs = "a0: &a0 [x]\n";
  for (int n = 0; n < 30; ++n) laughs += fmt::format("a{0}: &a{0} [*a{1}, *a{1}]\n", n + 1, n);
  check("what YAML aliases expand to", "zones f", laughs, "expand to over {} MiB");
  check("nesting of YAML", "zones f", std::string(4'000'000, '['), "more than {} deep");
  check(
      "nesting of XML trees", "select tc --tests f",
      "<r><tc>" + numbered_copies(100'000, "<a>") + numbered_copies(100'000, "</a>") + "</tc></r>",
      "more than {} deep");
  check("nesting of TTCN-3", import, "module M { testcase t() " + std::string(100'000, '{'),
        "over the limit of {} levels");
  const std::string lengths = "[" + numbered_copies(317, "{0}s,") + "]";
  check("trials", "run f", process + "vary: {outage: " + lengths + ", fade: " + lengths + "}",
        "100489 trials are over the limit of {}");
  check(
      "outages in a trial", "run f",
      "outages: sampled\nburst: 1ms\nprocess: {start: a, steps: {a: {outage: 0.6, duration: 9d}}}",
      "over {} outages");
  check("campaigns of a study", "batch f", "scenario: s.yaml\nsweep: {name: [a, b]}\nseeds: 500001",
        "over the limit of {}");
  const std::string packets = "{cut-at: before-1..10000}";
  check("values in one `derive`", "run f",
        process + "rules: [{select: tc, derive: [" + numbered_copies(5000, packets + ",") + "]}]",
        "over the limit of {} values");
  check("values in every `derive` together", "run f",
        process + "rules:\n" + numbered_copies(3000, "- {select: tc, derive: " + packets + "}\n"),
        "over the limit of {} values");
  check("combinations in one `derive`", "run f",
        process +
            "rules: [{select: tc, derive: {cut-at: before-1..101, second-cut-at: after-1..100}}]",
        "10100 combinations are over the limit of {}");
  const std::string group = "{" + numbered_copies(1001, "n{0} ") + "}";
  check("transitions of a diagram", import, "digraph {" + group + "->" + group + "}",
        "over the limit of {} transitions");
  const std::string label(1 << 20, 'x');
  check("what labels and defaults expand to", import,
        "digraph { node [label=" + label + "]" + group + "}", "expand to over {} MiB");
  check("what labels and defaults expand to", import,
        "flowchart TD\n" + numbered_copies(300, "n{0} & ") + "a -->|" + label + "| b",
        "expand to over {} MiB");
  const std::string bomb = run_subprocess({"gzip"}, {.input = std::string(65 << 20, ' ')}).out;
  check("a diagram or TTCN-3 file", import, bomb, "over the limit of {} MiB");
}

TEST_CASE("a number past its limit is refused", "[capped]") {
  const CappedPlace place;
  const std::string process = CappedPlace::process;
  for (const auto& [what, command, text] : std::vector<std::array<std::string, 3>>{
           {"`walk-steps`", "zones f", process + "generator: {walk-steps: N}"},
           {"a packet's number in `cut-at`", "zones f", process + "vary: {cut-at: [before-1..N]}"},
           {"Nakagami's m in `fading`", "zones f", process + "radio: {fading: N}"},
           {"shadowing", "zones f", process + "radio: {shadowing: N}"},
           {"`names.ttl`", "zones f", process + "names: {from: dns, ttl: Nd}"},
           {"defects that `scatter` places", "batch f",
            "scenario: s.yaml\nscatter: {faults: [peers-not-told], pairs: N}"}}) {
    INFO(what);
    const std::size_t limit = documented_limit(what);
    place.put("f", std::string{text}.replace(text.find('N'), 1, std::to_string(limit + 1)));
    place.check_refusal(command, fmt::format("to {}", limit));
  }
}

TEST_CASE("too many scenarios, or too many trials in them together, are refused", "[capped]") {
  const CappedPlace place;
  const auto refuses = [&](std::size_t count, const std::string& keys, const std::string& message) {
    for (std::size_t n = 1; n <= count; ++n)
      place.put(fmt::format("m{}.yaml", n), CappedPlace::process + keys);
    place.check_refusal("run " + numbered_copies(count, "m{0}.yaml "), message);
  };
  const std::size_t scenarios = documented_limit("scenarios of a campaign");
  refuses(scenarios + 1, "", fmt::format("over the limit of {} scenarios", scenarios));
  const std::size_t trials = documented_limit("trials");
  refuses(trials / 10'000 + 1, "vary: {cut-at: [before-1..10000]}",
          fmt::format("over the limit of {} trials", trials));
}

TEST_CASE("the editor refuses a folder with too many suites, or too large ones", "[capped]") {
  const CappedPlace place;
  const std::filesystem::path folder = place.put("f", "").replace_filename("s.suites");
  const std::size_t limit = documented_limit("files of suites");
  for (const auto& [count, bytes] :
       std::vector<std::pair<std::size_t, std::size_t>>{{limit + 1, 0}, {5, 60 << 20}}) {
    remove_all(folder);
    create_directory(folder);
    for (std::size_t n = 0; n < count; ++n)
      resize_file(place.put(fmt::format("s.suites/{}.json", n), ""), bytes);
    place.check_refusal("edit s.yaml", fmt::format("over the limit of {} files or 256 MiB", limit));
  }
}

TEST_CASE("a judge that prints too much is stopped, and is an error", "[capped]") {
  const CappedPlace place;
  const std::size_t limit = documented_limit("output of a judge or of Titan");
  const auto judged = [&](std::size_t bytes) {
    place.put("judge.sh", fmt::format("yes | head -c {}", bytes));
    return place.run("run s.yaml --json --set properties.own.judge=[sh,judge.sh]");
  };
  CHECK(judged(limit << 20).status == 0);
  const SubprocessResult flooded = judged((limit << 20) + 1);
  CHECK(flooded.status == 3);
  CHECK_THAT(flooded.out, Catch::Contains(fmt::format("over the limit of {} MiB", limit)));
}

TEST_CASE("a diagram in very many Markdown quotes is read", "[capped]") {
  const CappedPlace place;
  const std::string margin(200'000, '>');
  place.put("f", fmt::format("{0}```mermaid\n{0}flowchart TD\n{0}a --> b\n{0}```\n", margin));
  CHECK(place.run("import f -o out").status == 0);
}

TEST_CASE("running out of memory is a message, not an abort", "[capped]") {
  const CappedPlace place;
  // The JSON library allocates in a destructor, and the XML library without `new`.
  for (const auto& [command, text] : std::vector<std::pair<std::string, std::string>>{
           {"verify s.yaml f", "[" + numbered_copies(3000, numbered_copies(1000, "{},"))},
           {"select tc --tests f", "<r>" + numbered_copies(5000, numbered_copies(1000, "<a/>"))},
           {"check /dev/zero", ""}}) {
    INFO(command);
    place.put("f", text);
    const SubprocessResult result = place.run(command, 300);
    CHECK(result.status == 3);
    CHECK_THAT(result.err, Catch::StartsWith("notspot: error: out of memory"));
  }
}

TEST_CASE("a folder or an idle pipe in place of a file is refused", "[capped]") {
  const CappedPlace place;
  const std::filesystem::path pipe = place.put("f", "").replace_filename("pipe");
  REQUIRE(run_subprocess({"mkfifo", pipe}).status == 0);
  place.check_refusal("zones .", "Is a directory");
  place.check_refusal("run s.yaml --set rules=[./pipe]", "there is no file");
  place.check_refusal("zones s.yaml --set devices.device.route=pipe --set devices.cloud={}",
                      "there is no file");
}

}  // namespace
}  // namespace notspot::testing
