#include "editor/runner.h"

#include <poll.h>
#include <sys/prctl.h>
#include <sys/socket.h>
#include <sys/wait.h>

#include <array>
#include <csignal>
#include <nlohmann/json.hpp>
#include <set>

#include "base/system/files.h"
#include "controller/prepared_scenario.h"
#include "controller/workers/interruption.h"
#include "model/scenario_reader.h"
#include "report/campaign_report.h"
#include "report/digest.h"
#include "report/page/html.h"
#include "report/page/runs.h"
#include "results/output_folder.h"
#include "results/result_folder.h"

namespace notspot::editor {
namespace {

// The report's list of runs, made to fit a panel.
constexpr std::string_view panel_style =
    "<i class=\"light-only\"></i><style>body{max-width:none;padding:0 14px "
    "10px}h2,.run-columns{display:none}"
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
  std::vector<bool> ran(results.trials.size());
  for (const Record& record : results.records) {
    const TestCase& test = results.trials.at(record.trial).test;
    ran.at(record.trial) = true;
    runs.push_back({{"test", test.id},
                    {"steps", step_names(results.scenario.process, test.path.steps)},
                    {"verdict", to_string(record.judgement.verdict)}});
  }
  std::set<std::string> unfinished;
  // Rules that were cut short might have derived more from any trial.
  const bool cut_short = results.ending == Ending::budget || results.ending == Ending::interrupted;
  for (std::size_t trial = 0; trial < ran.size(); ++trial)
    if (!ran[trial] || cut_short) unfinished.insert(results.trials[trial].test.id);
  const std::string list = runs_section(results, style, digest, runs_to_show(results, digest));
  return {{"verdict", to_string(digest.outcome.verdict)},
          {"reason", digest.outcome.reason},
          {"folder", results.folder.string()},
          {"stopped", results.ending == Ending::interrupted},
          {"ending", ending_phrase(results)},
          {"byRules", results.strategy == "rules"},
          {"unfinished", unfinished},
          {"runs", std::move(runs)},
          {"page", html_document("Runs", std::string{panel_style} + list)}};
}

Json conduct(Campaign& campaign, const PreparedScenario& prepared, const OutputFolder& folder,
             const RunSettings& settings) {
  const CampaignResults& results = campaign.run(*prepared.executor, folder.path());
  const SummaryOptions style{.program = settings.program};
  write_file_atomically(results.folder / report_file, campaign_page(results, style));
  return result_json(results, style);
}

Json run_request(const RunSettings& settings, const Json& request) {
  const Interruption interruption;
  const std::string after = request.at("after");
  const PreparedScenario prepared{
      parse_scenario({request.at("file"), request.at("text"), request.at("overrides")}),
      after.empty() || !settings.make_executor_after ? settings.make_executor
                                                     : settings.make_executor_after(after)};
  CampaignOptions options{.seed = settings.seed,
                          .strategy = request.at("by_rules") ? "rules" : "sequential",
                          .jobs = prepared.jobs_for(available_cores())};
  if (!after.empty()) {
    const OutputFolder folder{{.folder = after, .resume = true}, "edit"};
    CampaignResults earlier = load_results(after);
    if (earlier.scenario.source.text != prepared.scenario.source.text)
      throw InputError{{after}, "the scenario has changed since", "begin with an empty log"};
    options.budget = earlier.records.size() + 1;
    Campaign campaign = prepared.resumed(std::move(earlier), std::move(options));
    return conduct(campaign, prepared, folder, settings);
  }
  if (request.at("one_pick")) options.budget = 1;
  std::vector<TestCase> tests;
  for (const Json& test : request.at("tests"))
    tests.push_back({test.at("id"), {test.at("steps"), test.at("transitions")}});
  Campaign campaign = prepared.campaign(tests, std::move(options));
  return conduct(campaign, prepared, OutputFolder{{}, "edit"}, settings);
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
                 const std::function<bool()>& should_stop, const RunOrder& order) {
  const ScenarioSource& source = scenario.source;
  Json request{{"file", source.file},           {"text", source.text},
               {"overrides", source.overrides}, {"by_rules", order.by_rules},
               {"one_pick", order.one_pick},    {"after", order.after}};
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
