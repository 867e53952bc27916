#include "report/page/timeline.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <map>

#include "model/schedule.h"
#include "report/page/html.h"
#include "report/quoting.h"

namespace notspot {
namespace {

constexpr int plot_left = 160;
constexpr int plot_width = 820;
constexpr int lane_height = 18;
constexpr int backlog_height = 44;
constexpr int character_width = 6;
constexpr std::size_t usual_devices = 4;
constexpr std::size_t most_troubled_devices = 12;
constexpr std::size_t most_peers = 2;

// Each with how early a finding names it. A summary quotes the first.
std::map<std::string_view, std::size_t> troubled_devices(const Judgement& judgement) {
  std::map<std::string_view, std::size_t> troubled;
  for (const Finding& finding : judgement.findings) {
    for (std::size_t i = 0; i < finding.problems.size(); ++i) {
      std::size_t& rank = troubled.try_emplace(finding.problems[i].device, i).first->second;
      rank = std::min(rank, i);
    }
  }
  return troubled;
}

// Those with a problem first; a device with nothing of its own to show is left out.
std::vector<const DeviceLog*> devices_to_draw(
    const HistoryIndex& index, const std::map<std::string_view, std::size_t>& troubled) {
  std::vector<const DeviceLog*> devices;
  for (const auto& [name, device] : index.devices)
    if (!device.link.outages().empty() || !device.readings.empty() || troubled.contains(name))
      devices.push_back(&device);
  std::ranges::stable_sort(devices, {}, [&troubled](const DeviceLog* device) {
    return std::pair{troubled.contains(device->name) ? troubled.at(device->name) : SIZE_MAX,
                     device->link.outages().empty()};
  });
  return devices;
}

Duration tick_interval(Duration length) {
  constexpr int most_ticks = 12;
  constexpr std::array seconds{1,   2,   5,    10,   15,   30,    60,    120,  300,
                               600, 900, 1800, 3600, 7200, 14400, 21600, 43200};
  for (const int candidate : seconds)
    if (length <= std::chrono::seconds{candidate} * most_ticks)
      return std::chrono::seconds{candidate};
  return std::chrono::ceil<std::chrono::days>(length / most_ticks);
}

// Draws lane after lane, from the top. Marks that would share a pixel are drawn as one.
class TimelinePainter {
 public:
  explicit TimelinePainter(const HistoryIndex& index) : index_{index} {}

  void steps() {
    std::vector<const Event*> starts;
    for (const Event& event : index_.events)
      if (event.kind == events::step || event.kind == events::wait) starts.push_back(&event);
    if (starts.empty()) return;
    lane_label("steps");
    int drawn_to = 0;
    for (std::size_t i = 0; i < starts.size(); ++i) {
      const Duration to = i + 1 < starts.size() ? starts[i + 1]->t : index_.end;
      const int left = x(starts[i]->t);
      if (left < drawn_to) continue;
      const int width = std::max(x(to) - left, 3);
      drawn_to = left + width;
      const bool waits = starts[i]->kind == events::wait;
      const std::string_view name = waits ? "wait" : starts[i]->field("name").value_or("");
      front_ += fmt::format(
          R"(<rect class="{}" x="{}" y="{}" width="{}" height="16"><title>{} {}</title></rect>)",
          waits ? "wait" : "step", left, y_, width, format_clock(starts[i]->t),
          markup_text(shortened(name, 60)));
      if (const int room = (width - 2) / character_width; room >= 4)
        text(waits ? "in faint" : "in", left + width / 2, y_ + 12, shortened(name, room));
    }
    y_ += lane_height + 4;
  }

  void device(const DeviceLog& device) {
    text("device", 0, y_ + 13, shortened(device.name, 40));
    y_ += lane_height;
    const int top = y_;
    std::vector<Interval> outages;
    for (const Outage& outage : device.link.outages())
      outages.push_back({outage.begin, outage.end});
    state_lane("link", index_.begin, outages, "down");
    if (!device.readings.empty()) backlog(device);
    if (!device.told_user.empty()) notices("user is told", device.told_user);
    std::size_t peers = 0;
    for (const auto& [peer, told] : device.told_peers)
      if (peers++ < most_peers) notices(shortened(peer, 14) + " is told", told);
    if (peers > most_peers) remark(counted(peers - most_peers, "more peer") + " not drawn");
    back_ += bars("shade", outages, top, y_ - top);
    y_ += 4;
  }

  void problems(const Finding& finding) {
    if (finding.problems.empty()) return;
    const std::string_view verdict = to_string(finding.verdict);
    text(fmt::format("lane {}", verdict), plot_left - 8, y_ + 12,
         fmt::format("{} {}", verdict_sign(finding.verdict), to_string(finding.check)));
    for (const Problem& problem : finding.problems)
      front_ += fmt::format(
          R"(<rect class="span {}" x="{}" y="{}" width="{}" height="10"><title>{}</title></rect>)",
          verdict, x(problem.from), y_ + 3, std::max(x(problem.to) - x(problem.from), 3),
          markup_text(problem.message));
    y_ += lane_height;
  }

  void remark(std::string_view words) {
    text("faint", plot_left, y_ + 12, words);
    y_ += lane_height;
  }

  std::string finish() {
    const Duration interval = tick_interval(index_.end - index_.begin);
    std::string grid;
    Duration tick = index_.begin / interval * interval;
    for (tick += tick < index_.begin ? interval : Duration{}; tick <= index_.end;
         tick += interval) {
      grid += fmt::format("M{} 0V{}", x(tick), y_ + 4);
      text("in faint", x(tick), y_ + 16, format_clock(tick));
    }
    return fmt::format(R"(<svg class="timeline" viewBox="0 0 {} {}" role="img" )"
                       R"(aria-label="Timeline of the run"><path class="grid" d="{}"/>{}{}</svg>)",
                       plot_left + plot_width + 20, y_ + 20, grid, back_, front_);
  }

 private:
  int x(Duration t) const {
    const double length = std::max(to_seconds(index_.end - index_.begin), 1e-6);
    const double share = std::clamp(to_seconds(t - index_.begin) / length, 0.0, 1.0);
    return plot_left + static_cast<int>(share * plot_width);
  }

  void text(std::string_view style, int left, int baseline, std::string_view words) {
    front_ += fmt::format(R"(<text class="{}" x="{}" y="{}">{}</text>)", style, left, baseline,
                          markup_text(words));
  }

  void lane_label(std::string_view words) { text("lane", plot_left - 8, y_ + 12, words); }

  std::string bars(std::string_view style, const std::vector<Interval>& stretches, int top,
                   int height) const {
    std::string path;
    for (std::size_t i = 0; i < stretches.size();) {
      const int left = x(stretches[i].begin);
      int right = left + 1;
      for (; i < stretches.size() && x(stretches[i].begin) <= right; ++i)
        right = std::max(right, x(stretches[i].end));
      path += fmt::format("M{} {}H{}v{}H{}z", left, top, right, height, left);
    }
    return path.empty() ? path : fmt::format(R"(<path class="{}" d="{}"/>)", style, path);
  }

  // A thin line while all is well and a thick bar otherwise, so that colour is not needed.
  void state_lane(std::string_view label, Duration known_from, const std::vector<Interval>& bad,
                  std::string_view word) {
    lane_label(label);
    front_ += bars("up", {{known_from, index_.end}}, y_ + 7, 2) + bars(word, bad, y_ + 1, 14);
    for (const Interval& stretch : bad) {
      const int room = (x(stretch.end) - x(stretch.begin) - 4) / character_width;
      if (room < static_cast<int>(word.size())) continue;
      std::string words = fmt::format("{} {}", word, format_duration(stretch.length()));
      if (room < static_cast<int>(words.size())) words = word;
      text(fmt::format("in on-{}", word), (x(stretch.begin) + x(stretch.end)) / 2, y_ + 12, words);
    }
    y_ += lane_height;
  }

  void notices(std::string_view label, const std::vector<Notice>& told) {
    std::vector<Interval> offline;
    bool was_offline = false;
    for (const Notice& notice : told) {
      if (notice.offline && !was_offline) offline.push_back({notice.t, index_.end});
      if (!notice.offline && was_offline) offline.back().end = notice.t;
      was_offline = notice.offline;
    }
    state_lane(label, told.front().t, offline, "offline");
  }

  void backlog(const DeviceLog& device) {
    std::vector<std::size_t> highest(plot_width + 1);
    std::size_t level = 0;
    int column = 0;
    for (const BacklogChange& change : backlog_of(device)) {
      while (column < x(change.t) - plot_left) highest[++column] = level;
      level = change.readings;
      highest[column] = std::max(highest[column], level);
    }
    while (column < plot_width) highest[++column] = level;

    const std::size_t peak = std::ranges::max(highest);
    // Keeps a reading or two in flight from looking like a mountain.
    const std::size_t full_scale = std::max<std::size_t>(peak, 10);
    const int floor = y_ + backlog_height - 2;
    std::string path = fmt::format("M{} {}", plot_left, floor);
    int drawn = 0;
    for (column = 0; column <= plot_width; ++column) {
      const auto height = static_cast<int>(highest[column] * (backlog_height - 6) / full_scale);
      if (height != drawn) path += fmt::format("H{}V{}", plot_left + column, floor - height);
      drawn = height;
    }
    front_ += fmt::format(R"(<path class="backlog" d="{}H{}V{}z"/>)", path, plot_left + plot_width,
                          floor);
    text("lane", plot_left - 8, y_ + 19, "backlog");
    text("lane faint", plot_left - 8, y_ + 33, "peak " + counted(peak, "reading"));
    y_ += backlog_height;
  }

  const HistoryIndex& index_;
  std::string back_;
  std::string front_;
  int y_ = 2;
};

}  // namespace

std::string timeline_svg(const HistoryIndex& index, const Judgement& judgement) {
  TimelinePainter painter{index};
  painter.steps();
  const std::map<std::string_view, std::size_t> troubled = troubled_devices(judgement);
  const std::vector<const DeviceLog*> devices = devices_to_draw(index, troubled);
  const std::size_t most_devices =
      std::clamp(troubled.size(), usual_devices, most_troubled_devices);
  for (std::size_t i = 0; i < std::min(devices.size(), most_devices); ++i)
    painter.device(*devices[i]);
  if (devices.size() > most_devices)
    painter.remark(counted(devices.size() - most_devices, "more device") + " not drawn");
  for (const Finding& finding : judgement.findings) painter.problems(finding);
  return painter.finish();
}

}  // namespace notspot
