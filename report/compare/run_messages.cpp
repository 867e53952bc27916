#include "report/compare/run_messages.h"

#include <fmt/core.h>

#include <algorithm>
#include <map>

#include "report/quoting.h"

namespace notspot {
namespace {

constexpr std::size_t most_lifelines = 5;  // The harness and the user among them.
constexpr std::size_t most_arrows = 60;
constexpr std::size_t harness_lifeline = 0;
constexpr std::size_t user_lifeline = 1;

// From a lifeline to itself, it is a note.
struct RunArrow {
  Duration t{};
  std::size_t from = 0;
  std::size_t to = 0;
  std::string label;
  std::size_t count = 0;  // Of traffic, whose label is then its noun.
};

class RunArrows {
 public:
  void add(const Event& event) {
    const auto field = [&](std::string_view name) {
      return std::string{event.field(name).value_or("")};
    };
    if (event.kind == events::stored) return traffic(event, field("source"), "reading");
    if (event.kind == events::txn_step) return traffic(event, field("source"), "transaction step");
    if (event.kind == events::step) return single(event, {}, {}, "step " + field("name"));
    if (event.kind == events::link_down || event.kind == events::link_up ||
        event.kind == events::restart)
      return single(event, harness_lifeline, {}, event.kind);
    if (event.kind == events::told_user) return single(event, {}, user_lifeline, field("state"));
    if (event.kind == events::told_peer)
      single(event, {}, {}, fmt::format("{} is {}", field("about"), field("state")));
  }

  std::vector<std::string> lifelines{"harness", "user"};
  std::vector<RunArrow> arrows;
  bool devices_left_out = false;

 private:
  std::optional<std::size_t> lifeline_of(const std::string& device) {
    const std::size_t position =
        std::find(lifelines.begin() + 2, lifelines.end(), device) - lifelines.begin();
    devices_left_out |= position == most_lifelines;
    if (position == most_lifelines) return std::nullopt;
    if (position == lifelines.size()) lifelines.push_back(device);
    return position;
  }

  // An end that is not given is the event's device.
  void single(const Event& event, std::optional<std::size_t> from, std::optional<std::size_t> to,
              std::string label) {
    const std::optional<std::size_t> own = lifeline_of(event.device);
    if (!own) return;
    open_.clear();
    arrows.push_back({event.t, from.value_or(*own), to.value_or(*own), std::move(label)});
  }

  void traffic(const Event& event, const std::string& source, const std::string& noun) {
    const std::optional<std::size_t> from = lifeline_of(source);
    const std::optional<std::size_t> to = lifeline_of(event.device);
    if (!from || !to) return;
    const auto [entry, is_new] = open_.try_emplace({*from, *to, noun}, arrows.size());
    if (is_new) arrows.push_back({event.t, *from, *to, noun});
    ++arrows[entry->second].count;
  }

  std::map<std::tuple<std::size_t, std::size_t, std::string>, std::size_t> open_;
};

std::size_t first_arrow_shown(const std::vector<RunArrow>& arrows, const Judgement& judgement) {
  constexpr std::size_t lead_in = 8;
  std::optional<Duration> trouble;
  for (const Finding& finding : judgement.findings)
    for (const Problem& problem : finding.problems)
      trouble = std::min(trouble.value_or(problem.from), problem.from);
  if (!trouble || arrows.size() <= most_arrows) return 0;
  const std::size_t at =
      std::ranges::lower_bound(arrows, *trouble, {}, &RunArrow::t) - arrows.begin();
  return std::min(at - std::min(at, lead_in), arrows.size() - most_arrows);
}

int lifeline_x(std::size_t lifeline) {
  constexpr int harness = 96;
  constexpr int user = 170;
  return lifeline == harness_lifeline ? harness
         : lifeline == user_lifeline  ? user
                                      : user - 30 + 170 * static_cast<int>(lifeline - 1);
}

std::string arrow_svg(const RunArrow& arrow, int y) {
  const int from = lifeline_x(arrow.from);
  const int to = lifeline_x(arrow.to);
  const std::string label =
      markup_text(shortened(arrow.count > 0 ? counted(arrow.count, arrow.label) : arrow.label, 24));
  std::string out = fmt::format(R"(<text x="52" y="{}" text-anchor="end" fill="#5c6875">{}</text>)",
                                y + 2, format_clock(arrow.t));
  if (from == to)
    return out +
           fmt::format(R"(<rect x="{}" y="{}" width="160" height="17" rx="3" fill="#eef1f4"/>)"
                       R"(<text x="{}" y="{}">{}</text>)",
                       from - 80, y - 11, from, y + 2, label);
  const int back = from < to ? -7 : 7;
  return out + fmt::format(R"(<path d="M{} {}H{}m{} -3l{} 3l{} 3" fill="none" stroke="{}"{}/>)"
                           R"(<text x="{}" y="{}">{}</text>)",
                           from, y + 4, to, back, -back, back,
                           arrow.count > 0 ? "#0b5fa5" : "#1f2933",
                           arrow.from == harness_lifeline ? R"( stroke-dasharray="4 2")" : "",
                           arrow.from == harness_lifeline ? to - 70 : (from + to) / 2, y, label);
}

}  // namespace

std::string run_messages_svg(const History& history, const Judgement& judgement) {
  RunArrows run;
  for (const Event& event : history) run.add(event);
  const std::size_t first = first_arrow_shown(run.arrows, judgement);
  const std::size_t last = std::min(first + most_arrows, run.arrows.size());
  int y = 22;
  std::string rows;
  for (std::size_t i = first; i < last; ++i) rows += arrow_svg(run.arrows[i], y += 22);

  std::string lifelines;
  for (std::size_t i = 0; i < run.lifelines.size(); ++i)
    lifelines += fmt::format(R"(<text x="{0}" y="16" font-weight="bold">{1}</text>)"
                             R"(<path d="M{0} 22V{2}" stroke="#aab4be"/>)",
                             lifeline_x(i), markup_text(shortened(run.lifelines[i], 22)), y + 14);
  std::string omitted;
  if (last - first < run.arrows.size())
    omitted = fmt::format("Rows {} to {} of {}. ", first + 1, last, run.arrows.size());
  if (run.devices_left_out) omitted += "Further devices are not drawn.";
  return fmt::format(
      R"(<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {0} {1}" width="{0}" height="{1}" )"
      R"(role="img" aria-label="Message sequence chart" font-size="11" text-anchor="middle" )"
      R"(fill="#1f2933">{2}{3}<text x="8" y="{4}" text-anchor="start">{5}</text></svg>)",
      lifeline_x(run.lifelines.size() - 1) + 90, y + 38, lifelines, rows, y + 32, omitted);
}

}  // namespace notspot
