#include "cli/progress_bar.h"

#include <fmt/core.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include <algorithm>
#include <cstdio>
#include <cstdlib>

namespace notspot {
namespace {

constexpr std::size_t bar_width = 20;
constexpr const char* clear_line = "\r\x1b[K";

bool can_redraw() {
  const char* terminal = std::getenv("TERM");
  return isatty(STDERR_FILENO) && !(terminal && std::string_view{terminal} == "dumb");
}

std::size_t terminal_width() {
  winsize size{};
  return ioctl(STDERR_FILENO, TIOCGWINSZ, &size) == 0 && size.ws_col > 0 ? size.ws_col : 80;
}

}  // namespace

std::string progress_line(const CampaignResults& results, Duration elapsed) {
  // Rules decide the length as they go: expect each trial once, and past that the whole budget.
  const std::size_t done = results.records.size();
  const std::size_t total = done <= results.trials.size() && !has_derived_trials(results)
                                ? std::min(results.trials.size(), results.budget)
                                : results.budget;
  const std::size_t filled = bar_width * done / std::max<std::size_t>(total, 1);
  const auto tally = [&](Verdict verdict, std::string_view words) {
    const auto count = std::ranges::count(
        results.records, verdict, [](const Record& record) { return record.judgement.verdict; });
    return count > 0 ? fmt::format(", {} {}", count, words) : "";
  };
  return fmt::format("[{:-<{}}] {}/{} runs{}{}, {}", std::string(filled, '#'), bar_width, done,
                     total, tally(Verdict::fail, "failed"), tally(Verdict::error, "in error"),
                     format_clock(elapsed));
}

ProgressBar::ProgressBar() : shown_{can_redraw()} {}

ProgressBar::~ProgressBar() {
  if (shown_) std::fputs(clear_line, stderr);
}

void ProgressBar::update(const CampaignResults& results) {
  const Clock::time_point now = Clock::now();
  if (!shown_ || now - drawn_ < std::chrono::milliseconds{100}) return;
  drawn_ = now;
  show(progress_line(results, std::chrono::duration_cast<Duration>(now - started_)));
}

void ProgressBar::show(const std::string& line) const {
  if (!shown_) return;
  // A line that wrapped could not be drawn over.
  std::fputs((clear_line + line.substr(0, terminal_width() - 1)).c_str(), stderr);
}

}  // namespace notspot
