#include "editor/runner.h"

#include <poll.h>
#include <sys/prctl.h>
#include <sys/socket.h>
#include <sys/wait.h>

#include <array>
#include <csignal>
#include <nlohmann/json.hpp>

#include "base/system/files.h"
#include "controller/prepared_scenario.h"
#include "controller/workers/interruption.h"
#include "model/scenario_reader.h"
#include "report/campaign_report.h"
#include "report/digest.h"
#include "report/page/html.h"
#include "report/page/runs.h"
#include "results/folder_layout.h"
#include "results/output_folder.h"

namespace notspot::editor {
namespace {

// The report's list of runs, made to fit a panel.
constexpr std::string_view panel_style =
    "<style>body{max-width:none;padding:0 14px 10px}h2,.run-columns{display:none}"
    ".timeline{max-width:1100px}</style>";

bool send_message(const Descriptor& channel, const Json& message) {
  const std::string line = message.dump(-1, ' ', false, Json::error_handler_t::replace) + '\n';
  for (std::string_view rest = line; !rest.empty();) {
    const ssize_t sent = send(channel.get(), rest.data(), rest.size(), MSG_NOSIGNAL);
    if (sent < 0 && errno != EINTR) return false;
    if (sent > 0) rest.remove_prefix(sent);
  }
  return true;
}

// Nothing once the other side is gone. Calls `meanwhile` ten times a second.
std::optional<Json> receive_message(const Descriptor& channel,
                                    const std::function<void()>& meanwhile) {
  std::string line;
  std::array<char, 65536> buffer;
  while (!line.ends_with('\n')) {
    pollfd waiting{channel.get(), POLLIN, 0};
    if (poll(&waiting, 1, meanwhile ? 100 : -1) <= 0) {
      if (meanwhile) meanwhile();
      continue;
    }
    const ssize_t count = read(channel.get(), buffer.data(), buffer.size());
    if (count <= 0) return std::nullopt;
    line.append(buffer.data(), count);
  }
  return Json::parse(line);
}

Json result_json(const CampaignResults& results, const SummaryOptions& style) {
  const Digest digest = digest_of(results);
  Json runs = Json::array();
  for (const Record& record : results.records) {
    runs.push_back({{"test", results.trials.at(record.trial).test.id},
                    {"verdict", to_string(record.judgement.verdict)}});
  }
  const std::string list = runs_section(results, style, digest, runs_to_show(results, digest));
  return {{"verdict", to_string(digest.outcome.verdict)},
          {"reason", digest.outcome.reason},
          {"folder", results.folder.string()},
          {"stopped", results.ending == Ending::interrupted},
          {"runs", std::move(runs)},
          {"page", html_document("Runs", std::string{panel_style} + list)}};
}

Json run_request(const RunSettings& settings, const Json& request) {
  const Interruption interruption;
  const PreparedScenario prepared{
      parse_scenario({request.at("file"), request.at("text"), request.at("overrides")}),
      settings.make_executor};
  std::vector<TestCase> tests;
  for (const Json& test : request.at("tests"))
    tests.push_back({test.at("id"), {test.at("steps"), test.at("transitions")}});
  Campaign campaign = prepared.campaign(tests, {.seed = settings.seed,
                                                .strategy = "sequential",
                                                .jobs = prepared.jobs_for(available_cores())});
  const OutputFolder folder{{}, "edit"};
  const CampaignResults& results = campaign.run(*prepared.executor, folder.path());
  const SummaryOptions style{.program = settings.program};
  write_file_atomically(results.folder / report_file, campaign_page(results, style));
  return result_json(results, style);
}

[[noreturn]] void serve_runs(const RunSettings& settings, const Descriptor& channel) {
  // Between runs there is nothing to stop, and the channel's end is what ends this process.
  struct sigaction carry_on {};
  carry_on.sa_handler = [](int) {};
  carry_on.sa_flags = SA_RESTART;
  for (const int number : {SIGINT, SIGTERM, SIGHUP}) sigaction(number, &carry_on, nullptr);
  prctl(PR_SET_PDEATHSIG, SIGTERM);
  while (const std::optional<Json> request = receive_message(channel, {})) {
    Json reply;
    try {
      reply = run_request(settings, *request);
    } catch (const InputError& error) {
      reply = {{"problem", problem_json(error.diagnostic())}};
    } catch (const std::exception& error) {
      reply = {{"problem", problem_json({.message = error.what()})}};
    }
    send_message(channel, reply);
  }
  _exit(0);
}

}  // namespace

Runner::Runner(const RunSettings& settings) {
  std::array<int, 2> ends{};
  succeeded(socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends.data()), "make a channel");
  channel_.reset(ends[0]);
  const Descriptor far_end{ends[1]};
  process_ = succeeded(fork(), "start a process");
  if (process_ != 0) return;
  channel_.reset();
  serve_runs(settings, far_end);
}

Runner::~Runner() {
  channel_.reset();
  TEMP_FAILURE_RETRY(waitpid(process_, nullptr, 0));
}

Json Runner::run(const Scenario& scenario, const std::vector<TestCase>& tests,
                 const std::function<bool()>& should_stop) {
  const ScenarioSource& source = scenario.source;
  Json request{{"file", source.file}, {"text", source.text}, {"overrides", source.overrides}};
  for (const TestCase& test : tests) {
    request["tests"].push_back(
        {{"id", test.id}, {"steps", test.path.steps}, {"transitions", test.path.transitions}});
  }
  std::optional<Json> reply;
  if (send_message(channel_, request)) {
    reply = receive_message(channel_, [&] {
      if (should_stop()) kill(process_, SIGTERM);
    });
  }
  if (!reply)
    throw std::runtime_error{
        "the process that runs trials has ended; save, and start the editor again"};
  if (!reply->contains("problem")) return *reply;
  const Json& problem = reply->at("problem");
  throw InputError{{problem.at("file"), problem.at("line"), problem.at("column")},
                   problem.at("message"),
                   problem.at("hint")};
}

}  // namespace notspot::editor
