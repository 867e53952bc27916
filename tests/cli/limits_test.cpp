// Input just past each limit of docs/limits.md, with 1 GiB of memory and 10 s of processor time.
#include <fmt/core.h>

#include <catch2/catch.hpp>
#include <fstream>

#include "base/system/files.h"
#include "tests/support/program.h"

namespace notspot::testing {
namespace {

// Without its unit: 64 for "64 MiB".
std::size_t documented_limit(const std::string& what) {
  const std::string page = read_text_file(source_dir() / "docs/limits.md");
  const std::size_t row = page.find("\n| " + what + " | ");
  REQUIRE(row != std::string::npos);
  std::string figure = page.substr(row + what.size() + 6, 20);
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
