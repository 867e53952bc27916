#include "report/compare/run_messages.h"

#include <fmt/core.h>

#include <algorithm>
#include <map>

#include "report/page/sequence_chart.h"

namespace notspot {
namespace {

constexpr std::size_t most_lifelines = 5;  // The user's among them.
constexpr std::size_t most_message_rows = 60;
constexpr std::size_t user_lifeline = 0;

class RunMessages {
 public:
  void add(const Event& event) {
    const auto field = [&](std::string_view name) {
      return std::string{event.field(name).value_or("")};
    };
    if (event.kind == events::stored) return traffic(event, field("source"), "reading");
    if (event.kind == events::txn_step) return traffic(event, field("source"), "transaction step");
    if (event.kind == events::step) return single(event, {Kind::note, "step " + field("name")});
    if (event.kind == events::link_down || event.kind == events::link_up ||
        event.kind == events::restart)
      return single(event, {Kind::band, event.device + ": " + event.kind});
    if (event.kind == events::told_user)
      return single(event, {.text = field("state"), .to = user_lifeline});
    if (event.kind == events::told_peer)
      single(event, {Kind::note, fmt::format("{} is {}", field("about"), field("state"))});
  }

  void add_failure(Check check, const Problem& problem) {
    if (!first_failure_) first_failure_ = rows_.size();
    open_.clear();
    rows_.push_back(
        {.kind = Kind::note,
         .text = fmt::format("{} fails{}", to_string(check),
                             problem.to > problem.from ? ", to " + format_clock(problem.to) : ""),
         .from = lifeline_of(problem.device).value_or(user_lifeline),
         .margin = format_clock(problem.from),
         .tone = Verdict::fail});
  }

  SequenceChart chart() const {
    constexpr std::size_t lead_in = 8;
    const std::size_t spare = rows_.size() - std::min(rows_.size(), most_message_rows - 1);
    const std::size_t first =
        std::min(std::max(first_failure_.value_or(0), lead_in) - lead_in, spare);
    SequenceChart chart{.lifelines = lifelines_, .span = 340};
    if (devices_left_out_) chart.rows.push_back({Kind::band, "further devices are not drawn"});
    if (first > 0) chart.rows.push_back({Kind::band, counted(first, "earlier row")});
    chart.rows.insert(chart.rows.end(), rows_.begin() + static_cast<std::ptrdiff_t>(first),
                      rows_.end());
    return chart;
  }

 private:
  using Kind = ChartRow::Kind;

  struct Traffic {
    std::size_t row = 0;
    std::size_t count = 0;
  };

  // A device may be called "user" too.
  std::optional<std::size_t> lifeline_of(const std::string& device) {
    if (device.empty()) return std::nullopt;
    const std::size_t position =
        std::find(lifelines_.begin() + 1, lifelines_.end(), device) - lifelines_.begin();
    devices_left_out_ |= position == most_lifelines;
    if (position == most_lifelines) return std::nullopt;
    if (position == lifelines_.size()) lifelines_.push_back(device);
    return position;
  }

  void single(const Event& event, ChartRow row) {
    const std::optional<std::size_t> own = lifeline_of(event.device);
    if (!own) return;
    open_.clear();
    row.from = *own;
    row.margin = format_clock(event.t);
    rows_.push_back(std::move(row));
  }

  void traffic(const Event& event, const std::string& source, const std::string& noun) {
    const std::optional<std::size_t> from = lifeline_of(source);
    const std::optional<std::size_t> to = lifeline_of(event.device);
    if (!from || !to) return;
    Traffic& so_far = open_.try_emplace({*from, *to, noun}, Traffic{rows_.size()}).first->second;
    if (so_far.count == 0) rows_.push_back({Kind::message, {}, *from, *to, format_clock(event.t)});
    rows_[so_far.row].text = counted(++so_far.count, noun);
  }

  std::vector<std::string> lifelines_{"user"};
  std::vector<ChartRow> rows_;
  std::map<std::tuple<std::size_t, std::size_t, std::string>, Traffic> open_;
  std::optional<std::size_t> first_failure_;  // Its row.
  bool devices_left_out_ = false;
};

}  // namespace

std::string run_messages_svg(const History& history, const Judgement& judgement) {
  std::multimap<Duration, const Finding*> failures;
  for (const Finding& finding : judgement.findings)
    if (finding.verdict == Verdict::fail && !finding.problems.empty())
      failures.emplace(finding.problems.front().from, &finding);

  RunMessages run;
  auto failure = failures.begin();
  const auto add_failures_before = [&](Duration t) {
    for (; failure != failures.end() && failure->first < t; ++failure)
      run.add_failure(failure->second->check, failure->second->problems.front());
  };
  for (const Event& event : history) {
    add_failures_before(event.t);
    run.add(event);
  }
  add_failures_before(Duration::max());
  return sequence_chart_svg(run.chart(), most_message_rows);
}

}  // namespace notspot
