#include <fmt/core.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "base/system/files.h"
#include "base/text/text.h"
#include "cli/commands.h"
#include "cli/console.h"
#include "cli/output_file.h"
#include "model/keys/values.h"
#include "report/quoting.h"

namespace notspot {
namespace {

constexpr std::string_view tunnel_scenario =
    R"yaml(# A gate for CI: lose nothing in any tunnel up to {tunnel}. Duplicates are fine.
#
#   notspot run {file} --smoke              tries the wiring, in a few seconds
#   notspot run {file} --junit junit.xml    is the gate: it exits with 0 only for a pass
#   notspot run {file} --set 'rules=[explore]' --budget 60    looks for what nobody listed
#
# It runs as it is, with stock MQTT programs standing in for yours. Put yours in at 1 to 4.
notspot: 1
clock: virtual   # Idle time is skipped, and each run can be repeated exactly. Or: real.

devices:
  truck:
    link: {{kind: plain, rate: 1Mbps, delay: 40ms}}   # The link that the tunnel cuts.
    programs:
      # 1. Your device's program, as a list of words. It reaches the back end by the name "cloud".
      - name: sensor
        run:
          - sh
          - -c
          - while sleep 1; do n=$((n + 1)); echo "reading $n" >&2; echo $n; done |
            mosquitto_pub -h cloud -q 1 -t readings -l
        # 2. The line that it prints for each reading, with the reading's id as the group "id".
        events:
          - {{match: 'reading (?P<id>\d+)', event: produced}}
        # How often it makes one. A reading that it drops without a word then counts as lost too.
        produces: {{every: 1s}}
        # log: client.log                # If it logs to a file.
        # env: {{BROKER: cloud}}
        # pass-env: [MQTT_PASSWORD]      # Taken from your environment, and never saved.

  cloud:
    # hostnames: [mqtt.example.com]      # If your program or its certificate needs this name.
    programs:                            # They start in order.
      - run: [mosquitto, -c, {broker}]
        ready: {{port: 1883}}
      # 3. Your back end, and the line that it prints for each reading it keeps, with the same id.
      - run: [mosquitto_sub, -q, "1", -t, "#"]
        events:
          - {{match: '^(?P<id>\d+)$', event: stored}}
    # If it only writes to a database, print the ids at the end instead:
    # collect:
    #   run: [sqlite3, readings.db, SELECT id FROM readings]
    #   events: [{{match: '^(?P<id>\d+)$', event: stored}}]

# 4. What the programs find in their working directory: files and folders, relative to this one.
files: [{broker}]

# The journey. You need not change anything from here on.
process:
  start: road
  steps:
    road:   {{duration: {road}}}
    tunnel: {{duration: {tunnel}, outage: 1}}   # Every packet is lost, and no program is told.
    depot:  {{duration: 1s}}
  transitions:
    - road -> tunnel -> depot

# One trial for each length, side by side. A short tunnel, in which the connection survives, can
# lose data in other ways than a long one.
vary:
  outage: [{lengths}]
rules: [cover-first]   # The shortest first.

checks: [cache-holds, cache-delivered, consistent-data]
expect:
  cache-holds: {{for: {tunnel}}}   # Nothing made in a tunnel up to this long may be lost,
  cache-delivered: {{within: {within}}}   # and it must be stored this soon after the tunnel.
  consistent-data: {{duplicates: allowed}}   # Nor may anything be altered, or lost on the road.
recover: {recover}   # How long a trial goes on after the tunnel. Keep it over 'within'.
max-lag: 2s   # With clock: real, a trial is run again if a busy machine holds it up for longer.
)yaml";

constexpr std::string_view tunnel_broker = R"(listener 1883
allow_anonymous true
# No limit, so that a backlog which arrives at once is not lost here.
max_queued_messages 0
)";

constexpr const char* tunnel_broker_file = "tunnel-broker.conf";

// The shorter ones lie on either side of the usual keep-alives, and of TCP's giving up.
std::vector<std::string> tunnel_lengths(Duration longest) {
  using namespace std::chrono_literals;
  std::vector<std::string> lengths;
  for (const Duration length :
       std::initializer_list<Duration>{5s, 30s, 2min, 5min, 10min, 20min, 1h})
    if (length < longest) lengths.push_back(duration_token(length));
  lengths.push_back(duration_token(longest));
  return lengths;
}

std::string tunnel_scenario_text(Duration tunnel, const std::string& file) {
  using namespace std::chrono_literals;
  // TCP and many clients back off for as long as the outage has lasted, up to two minutes.
  const Duration within = std::clamp<Duration>(2 * tunnel, 20s, 3min);
  return fmt::format(fmt::runtime(tunnel_scenario), fmt::arg("tunnel", duration_token(tunnel)),
                     fmt::arg("file", file), fmt::arg("broker", tunnel_broker_file),
                     fmt::arg("road", duration_token(std::clamp<Duration>(tunnel, 5s, 30s))),
                     fmt::arg("lengths", joined(tunnel_lengths(tunnel))),
                     fmt::arg("within", duration_token(within)),
                     fmt::arg("recover", duration_token(2 * within)));
}

class InitCommand final : public Command {
 public:
  void declare(Arguments& arguments) override {
    arguments.required_option("--tunnel", "DURATION", tunnel_,
                              "The longest outage that must lose nothing, such as 20min");
    arguments.option("-o,--output", "FILE", output_,
                     "The scenario to write (default: tunnel.yaml)");
    arguments.flag("--json", json_, "Print one JSON document");
  }

  ExitStatus run() override {
    const YamlEntry option = option_entry("--tunnel", tunnel_);
    const Duration tunnel = read_duration(option, std::chrono::seconds{1});
    if (tunnel > std::chrono::days{7})
      reject(option, "the tunnel is over the limit of 7d", "try a shorter one");
    const std::filesystem::path file = output_.value_or("tunnel.yaml");
    if (!file.has_filename()) throw InputError{{"--output"}, "this names no file"};
    if (exists(symlink_status(file)))
      throw InputError{{file}, "this file exists already", "name another with -o, or remove it"};

    const std::string word = shell_path(file.string());
    std::vector<std::string> written{file};
    write_new(file, tunnel_scenario_text(tunnel, word));
    if (const auto broker = file.parent_path() / tunnel_broker_file; !exists(broker)) {
      write_new(broker, tunnel_broker);
      written.push_back(broker);
    }
    if (json_) {
      print_json({{"scenario", file.string()}, {"written", written}});
    } else {
      print(
          fmt::format("Wrote {0}.\nPut your programs in at the comments 1 to 4, then try the "
                      "wiring:\n  {1} run {2} --smoke\n"
                      "Then let notspot look for failures in every kind of outage:\n"
                      "  {1} run {2} --set 'rules=[explore]' --budget 60\n",
                      printable(joined(written, " and ")), shell_word(program_name()), word));
    }
    return ExitStatus::fine;
  }

 private:
  static void write_new(const std::filesystem::path& file, std::string_view text) {
    claim_output({.option = "-o", .name = file, .makes_folders = true});
    create_directories(absolute(file).parent_path());
    write_file_atomically(file, text);
  }

  std::string tunnel_;
  std::optional<std::string> output_;
  bool json_ = false;
};

}  // namespace

CommandInfo init_command() {
  return {"init", "Write a commented scenario that tests your own program in a tunnel",
          std::make_unique<InitCommand>()};
}

}  // namespace notspot
