// A history that lets go of what went well, so that a long one is judged in little memory. Of each
// run of alike readings, commands or transactions it keeps the first, the slowest and the last,
// which stand for the others. The judgement is exactly that of the whole history.
#pragma once

#include <filesystem>
#include <functional>
#include <span>

#include "history/judgement.h"
#include "history/thinning/keys.h"
#include "history/thinning/routine.h"

namespace notspot {

// None of these bears on the judgement.
struct ThinningOptions {
  std::size_t events = 8192;                    // It thins only once it holds so many.
  Duration settling = std::chrono::minutes{2};  // After this, a repeat is unlikely.
  Duration slowest = Duration::max();           // A reading that took longer stays.
};

class ThinnedHistory {
 public:
  // `expect` outlives it.
  explicit ThinnedHistory(const Expectations& expect, ThinningOptions options = {});
  // Read from the file, and finished. Throws as read_history does.
  ThinnedHistory(const std::filesystem::path& file, const Expectations& expect,
                 ThinningOptions options = {});

  // In time order.
  void add(Event event);
  // Where an event bore on one that was let go, as a late repeat does, `whole` gives them all
  // again.
  void finish(const std::function<History()>& whole);

  // To be judged, once it is finished.
  const History& events() const { return events_; }
  // Puts into their judgement what only the whole history shows. It still cites events().
  void amend(Judgement& judgement) const;
  // Makes their judgement cite the whole history.
  void cite_whole(Judgement& judgement) const;
  // The event at this position of the whole history, if it was kept.
  const Event* at(std::size_t position) const;

 private:
  enum class State { thinning, keeping, spoilt };

  bool is_thin() const { return events_.size() < added_; }
  bool audit();
  void thin();
  void thin_run(std::span<const thinning::Routine> run, std::vector<thinning::Key>& sealed);
  void spoil();

  const Expectations& expect_;
  ThinningOptions options_;
  State state_ = State::thinning;
  History events_;
  std::vector<std::size_t> positions_;              // Of events_, in the whole history.
  std::vector<std::optional<thinning::Key>> keys_;  // Of those that have been audited.
  thinning::KeySet sealed_;  // What was let go or stands for others. Nothing may mention it again.
  std::size_t added_ = 0;
  std::size_t thin_at_ = options_.events;
  std::size_t peak_backlog_ = 0;
};

}  // namespace notspot
