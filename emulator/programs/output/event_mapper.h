// Finds the events in a program's output, and counts what each pattern matched.
#pragma once

#include <array>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "history/event.h"
#include "model/program.h"

namespace re2 {
class RE2;
}

namespace notspot {

// The kinds that tell what became of a device's data.
inline constexpr std::array data_kinds{events::produced, events::stored, events::txn_step};

struct LineCount {
  static constexpr std::size_t most_examples = 5;

  std::size_t lines = 0;
  std::vector<std::string> examples;  // The first few, as printed.

  void count(std::string_view line);
};

// A line that looks like an event and is none.
struct DroppedLine {
  std::string_view why;            // A clause to follow "as".
  bool spoils = false;             // A check would have read it, and it seems meant for that.
  std::vector<std::string> kinds;  // Those that it seems meant to give. An empty one is unknown.
};

class EventMapper {
 public:
  // `patterns` must outlive this.
  explicit EventMapper(const std::vector<EventPattern>& patterns);
  ~EventMapper();

  // With no time and no device. One line gives at most one event of each kind, by the first
  // pattern that matches. A line of standard output may also be an event in JSON.
  std::vector<Event> events_in(std::string_view line, Stream stream);
  // Given the events that were `found` in the line. One that is not `whole` was cut off.
  std::optional<DroppedLine> look_for_event(std::string_view line, Stream stream, bool whole,
                                            const std::vector<Event>& found) const;

  const std::vector<LineCount>& by_pattern() const { return by_pattern_; }
  const LineCount& as_json() const { return as_json_; }
  const LineCount& unmatched() const { return unmatched_; }

 private:
  const std::vector<EventPattern>& patterns_;
  std::vector<std::unique_ptr<re2::RE2>> compiled_;
  std::vector<LineCount> by_pattern_;
  LineCount as_json_;
  LineCount unmatched_;
};

}  // namespace notspot
