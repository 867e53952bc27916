#include "controller/outside_judge.h"

#include <fmt/core.h>

#include <algorithm>
#include <optional>
#include <system_error>

#include "base/system/files.h"
#include "base/system/scratch_folder.h"
#include "base/system/subprocess.h"
#include "base/text/text.h"
#include "history/history_file.h"

namespace notspot {
namespace {

// Well inside the time after which a worker counts as hung.
constexpr std::chrono::seconds judge_patience{30};
constexpr std::size_t longest_judge_message = 2000;

// The scenario's folder, unless the files that the command names are no longer there as they were.
std::filesystem::path folder_for(const JudgeCommand& command, const std::filesystem::path& spare) {
  std::error_code gone;
  const auto is_unchanged = [&](const auto& file) {
    const std::filesystem::path path = command.folder / file.first;
    return file_size(path, gone) == file.second.size() && read_bytes(path) == file.second;
  };
  if (is_directory(command.folder, gone) && std::ranges::all_of(command.files, is_unchanged))
    return command.folder;
  create_directories(spare);
  write_judge_files(command, spare);
  return spare;
}

Finding finding_of_judge(const JudgeCommand& command, const SubprocessResult& result) {
  const std::string program = "'" + printable(joined(command.words, " ")) + "'";
  if (result.timed_out)
    return {.verdict = Verdict::error,
            .summary =
                fmt::format("{} did not end within {}", program, format_duration(judge_patience))};
  const Verdict verdict = result.status == 0   ? Verdict::pass
                          : result.status == 1 ? Verdict::fail
                          : result.status == 3 ? Verdict::inconc
                                               : Verdict::error;
  std::string_view output = trimmed(result.out);
  if (output.empty()) output = trimmed(result.err);
  // Of a traceback, the end says most.
  output.remove_prefix(output.size() - std::min(output.size(), longest_judge_message));
  std::string summary = valid_utf8(output);
  if (summary.empty() || verdict == Verdict::error)
    summary = fmt::format("{} exited with status {}{}{}", program, result.status,
                          summary.empty() ? "" : ": ", summary);
  return {.verdict = verdict, .summary = summary};
}

}  // namespace

Judgement judge_with_programs(const History& history, const Expectations& expect,
                              const std::filesystem::path& file) {
  std::optional<ScratchFolder> scratch;
  std::error_code unknown;
  // A pipe cannot be read twice.
  std::filesystem::path path = is_regular_file(file, unknown) ? canonical(file) : "";
  return judge(history, expect, [&](const JudgeCommand& command) -> Finding {
    if (!scratch) scratch.emplace();
    if (path.empty()) {
      std::string lines;
      for (const Event& event : history) lines += to_json_line(event);
      write_file_atomically(path = absolute(scratch->path()) / "history.jsonl", lines);
    }
    std::vector<std::string> words = command.words;
    words.push_back(path);
    const std::filesystem::path folder = folder_for(command, scratch->path() / "files");
    try {
      return finding_of_judge(
          command, run_subprocess(words, {.folder = folder, .time_limit = judge_patience}));
    } catch (const std::system_error& error) {
      return {.verdict = Verdict::error, .summary = printable(error.what())};
    }
  });
}

}  // namespace notspot
