// A message sequence chart, as SVG for a page.
#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <vector>

#include "history/judgement.h"

namespace notspot {

struct ChartRow {
  enum class Kind {
    message,
    unread,  // A message that arrived, and that nothing took.
    note,    // On the lifeline `from`.
    band,    // Across all lifelines.
    down,    // A band that begins a shaded stretch: a link has gone.
    up,      // A band that ends it.
    open,    // A frame around the rows up to its `close`: a choice, a loop or a call.
    divide,  // The next branch of the innermost frame.
    close,
  };

  Kind kind = Kind::message;
  std::string text;
  std::size_t from = 0;  // Positions in SequenceChart::lifelines.
  std::size_t to = 0;
  std::string margin;  // At the left edge, such as a time.
  std::optional<Verdict> tone;
};

struct SequenceChart {
  std::vector<std::string> lifelines;
  std::vector<ChartRow> rows;
  int span = 720;  // From the first lifeline to the last, unless that crowds them.

  // Adds it if it is new.
  std::size_t lifeline(const std::string& name);
};

// All text is plain. Draws at most `most_rows`, and says how many are left out.
std::string sequence_chart_svg(const SequenceChart& chart, std::size_t most_rows = 200);

}  // namespace notspot
