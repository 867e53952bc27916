#include "history/thinning/thinned_history.h"

#include <algorithm>
#include <numeric>
#include <unordered_map>
#include <utility>

#include "history/event_form.h"
#include "history/history_file.h"
#include "history/program_events.h"

namespace notspot {

using thinning::Key;
using thinning::Routine;

ThinnedHistory::ThinnedHistory(const Expectations& expect, ThinningOptions options)
    : expect_{expect}, options_{options} {}

ThinnedHistory::ThinnedHistory(const std::filesystem::path& file, const Expectations& expect,
                               ThinningOptions options)
    : ThinnedHistory{expect, options} {
  if (!stream_history(file, [this](Event event) { add(std::move(event)); })) spoil();
  finish([&] { return read_history(file); });
}

void ThinnedHistory::add(Event event) {
  if (state_ == State::spoilt) return;
  // What follows an end is not judged, and so can settle nothing.
  if (event.kind == events::end) state_ = State::keeping;
  events_.push_back(std::move(event));
  positions_.push_back(added_++);
  if (state_ != State::thinning || events_.size() < thin_at_) return;
  // Too little would have settled to be worth a look.
  if (events_.back().t - events_.front().t < 3 * options_.settling) return;
  if (audit())
    thin();
  else if (is_thin())
    spoil();
  else
    state_ = State::keeping;
  thin_at_ = std::max(options_.events, 2 * events_.size());
}

void ThinnedHistory::finish(const std::function<History()>& whole) {
  if (state_ != State::spoilt && is_thin() && !audit()) spoil();
  if (state_ != State::spoilt) return;
  events_ = whole();
  positions_.resize(added_ = events_.size());
  std::iota(positions_.begin(), positions_.end(), 0);
}

void ThinnedHistory::amend(Judgement& judgement) const {
  if (!is_thin()) return;
  if (const auto peak = judgement.measurements.find("peak-backlog");
      peak != judgement.measurements.end())
    peak->second = std::max(peak->second, static_cast<double>(peak_backlog_));
}

void ThinnedHistory::cite_whole(Judgement& judgement) const {
  for (Finding& finding : judgement.findings)
    for (Problem& problem : finding.problems)
      for (std::size_t& event : problem.evidence) event = positions_.at(event);
}

const Event* ThinnedHistory::at(std::size_t position) const {
  const auto kept = std::ranges::lower_bound(positions_, position);
  if (kept == positions_.end() || *kept != position) return nullptr;
  return &events_[kept - positions_.begin()];
}

// Whether the new events leave what was let go as it was, and allow more to go.
bool ThinnedHistory::audit() {
  for (EventId id = keys_.size(); id < events_.size(); ++id) {
    const Event& event = events_[id];
    const std::optional<Key> key = keys_.emplace_back(thinning::key_of(event));
    if (find_flaw(event) || event.field(events::collected_field) || (key && sealed_.contains(*key)))
      return false;
  }
  // Where an id is used again, the ledger weighs each copy by its neighbours.
  std::vector<Key> made;
  for (EventId id = 0; id < events_.size(); ++id)
    if (events_[id].kind == events::produced || events_[id].kind == events::command_sent)
      made.push_back(keys_[id].value_or(0));
  std::ranges::sort(made);
  return std::ranges::adjacent_find(made) == made.end();
}

void ThinnedHistory::spoil() {
  state_ = State::spoilt;
  events_ = History{};
}

void ThinnedHistory::thin() {
  const HistoryIndex index = index_history(events_, expect_);
  for (const auto& [name, device] : index.devices)
    for (const BacklogChange& change : backlog_of(device))
      if (change.t < index.end) peak_backlog_ = std::max(peak_backlog_, change.readings);

  std::unordered_map<Key, std::size_t> mentions(keys_.size());
  for (const std::optional<Key>& key : keys_)
    if (key) ++mentions[*key];
  const auto must_stay = [&](const Routine& routine) {
    const std::optional<Key>& key = keys_[routine.events[0]];
    if (events_[routine.events[0]].kind == events::produced &&
        from_seconds(routine.size) > options_.slowest)
      return true;
    return key && mentions[*key] != routine.events.size();
  };
  std::vector<Key> sealed;
  thinning::find_routine_runs(index, expect_, options_.settling, [&](std::span<const Routine> run) {
    while (!run.empty()) {
      const std::size_t length = std::ranges::find_if(run, must_stay) - run.begin();
      if (length > 0) thin_run(run.first(length), sealed);
      run = run.subspan(std::min(length + 1, run.size()));
    }
  });
  sealed_.add(std::move(sealed));

  std::size_t kept = 0;
  for (EventId id = 0; id < events_.size(); ++id) {
    if (events_[id].stands_for == 0) continue;
    std::swap(events_[kept], events_[id]);
    positions_[kept] = positions_[id];
    keys_[kept++] = keys_[id];
  }
  events_.resize(kept);
  positions_.resize(kept);
  keys_.resize(kept);
}

// What goes is left standing for nothing.
void ThinnedHistory::thin_run(std::span<const Routine> run, std::vector<Key>& sealed) {
  const Routine& greatest = *std::ranges::max_element(run, {}, &Routine::size);
  std::size_t carried = 0;
  for (const Routine& routine : run) {
    carried += events_[routine.events[0]].stands_for;
    const bool stays = &routine == &run.front() || &routine == &greatest || &routine == &run.back();
    const std::size_t weight = stays ? std::exchange(carried, 0) : 0;
    for (const EventId id : routine.events) events_[id].stands_for = weight;
    const bool speaks_for_others = weight != 1 || (&routine == &greatest && run.size() > 2);
    if (const auto& key = keys_[routine.events[0]]; key && speaks_for_others)
      sealed.push_back(*key);
  }
}

}  // namespace notspot
