#include "controller/replay.h"

#include <fmt/core.h>

#include <algorithm>
#include <fstream>
#include <span>

#include "base/text/text.h"
#include "controller/single_run.h"
#include "history/history_file.h"
#include "history/run_conditions.h"

namespace notspot {
namespace {

// With its newline, if it has one. Empty at the end of the file.
std::string next_line(std::istream& stream) {
  std::string line;
  if (std::getline(stream, line) && !stream.eof()) line += '\n';
  return line;
}

std::string history_difference(const std::filesystem::path& logged,
                               const std::filesystem::path& replayed) {
  std::ifstream then{logged, std::ios::binary};
  std::ifstream now{replayed, std::ios::binary};
  if (!then) return "the logged history, " + printable(logged.string()) + ", cannot be read";
  const auto shown = [](const std::string& line) {
    return line.empty() ? "(the end)" : printable(valid_utf8(trimmed(line)));
  };
  for (std::size_t number = 1;; ++number) {
    const std::string before = next_line(then);
    const std::string after = next_line(now);
    if (before != after)
      return fmt::format("the histories part at line {}\n  logged:   {}\n  replayed: {}", number,
                         shown(before), shown(after));
    if (before.empty()) return {};
  }
}

bool same_link_changes(const std::filesystem::path& logged, const std::filesystem::path& replayed) {
  const auto changes_in = [](const std::filesystem::path& file) {
    History history = read_history(file);
    std::erase_if(history, [](const Event& event) {
      return event.kind != events::link_down && event.kind != events::link_up;
    });
    return history;
  };
  try {
    const History then = changes_in(logged);
    const History now = changes_in(replayed);
    const auto [before, after] = std::ranges::mismatch(then, now);
    return before == then.end() || after == now.end();
  } catch (const InputError&) {
    return false;
  }
}

std::string path_difference(const std::vector<std::string>& logged,
                            const std::vector<std::string>& replayed) {
  const auto [before, after] = std::ranges::mismatch(logged, replayed);
  if (before == logged.end() && after == replayed.end()) return {};
  return fmt::format("event {} was '{}', and is now '{}'", before - logged.begin() + 1,
                     before == logged.end() ? "(the end)" : *before,
                     after == replayed.end() ? "(the end)" : *after);
}

std::string verdict_difference(const Judgement& logged, const Judgement& replayed) {
  if (logged.verdict != replayed.verdict)
    return fmt::format("the verdict was {}, and is now {}", to_string(logged.verdict),
                       to_string(replayed.verdict));
  for (const Finding& before : logged.findings) {
    const auto after = std::ranges::find(replayed.findings, before.check, &Finding::check);
    if (after == replayed.findings.end() || after->verdict != before.verdict)
      return fmt::format("{} no longer gives {}", to_string(before.check),
                         to_string(before.verdict));
  }
  return {};
}

bool is_unrepeatable(const Judgement& judgement) {
  return std::ranges::count(judgement.caveats, not_repeatable_caveat, &Caveat::name) > 0;
}

}  // namespace

Replay replay(const CampaignResults& results, const Record& logged, Executor& executor,
              const RunFiles& files) {
  const ExecutorTraits traits = traits_for(executor, results.scenario);
  if (!traits.may_run_ahead) {
    executor.start_afresh(files.history.parent_path(), results.seed);
    for (const Record& earlier : std::span{results.records}.first(logged.number - 1))
      run_single(executor, results.scenario.expect, results.trials.at(earlier.trial), earlier.seed,
                 {files.history.parent_path() / std::filesystem::path{earlier.history}.filename()});
  }
  const auto speed = logged.judgement.measurements.find("speed");
  const bool exact = speed != logged.judgement.measurements.end() && speed->second == 1;
  Record observed = run_single(executor, results.scenario.expect, results.trials.at(logged.trial),
                               logged.seed, files, {.exact = exact});
  const std::filesystem::path history = results.folder / logged.history;
  Replay again{logged, traits.repeats == Repeats::path
                           ? path_difference(logged.path, observed.path)
                           : history_difference(history, files.history)};
  again.same_outages = again.difference.empty() || same_link_changes(history, files.history);
  if (again.difference.empty())
    again.difference = verdict_difference(logged.judgement, observed.judgement);
  const bool spun = is_unrepeatable(logged.judgement) || is_unrepeatable(observed.judgement);
  again.promised = spun ? Repeats::outages : traits.repeats;
  again.as_promised =
      again.promised == Repeats::outages ? again.same_outages : again.difference.empty();
  if (traits.repeats == Repeats::path) again.record.covered = std::move(observed.covered);
  again.record.judgement = std::move(observed.judgement);
  again.record.error = std::move(observed.error);
  again.record.path = std::move(observed.path);
  again.record.execution = observed.execution;
  again.record.response = observed.response;
  return again;
}

}  // namespace notspot
