#include "model/field/ns2_movements.h"

#include <fmt/core.h>

#include <algorithm>
#include <charconv>
#include <set>
#include <span>

#include "base/text/numbered_lines.h"
#include "model/field/link_trace.h"

namespace notspot {
namespace {

using Words = std::span<const std::string_view>;

constexpr const char* ns2_hint =
    "a line is '$node_(0) set X_ 10' or '$ns_ at 5.0 \"$node_(0) setdest X Y SPEED\"'";

// Tcl's quotes only group words here, and a comment may follow a command.
std::vector<std::string_view> tcl_words(std::string_view line) {
  constexpr std::string_view between_words = " \t\"{};";
  line = line.substr(0, line.find('#'));
  std::vector<std::string_view> words;
  for (std::size_t begin = line.find_first_not_of(between_words); begin < line.size();) {
    const std::size_t end = std::min(line.find_first_of(between_words, begin), line.size());
    words.push_back(line.substr(begin, end - begin));
    begin = line.find_first_not_of(between_words, end);
  }
  return words;
}

// GOD holds the hop counts for ns-2's own routing, and the rest is for its animator.
bool moves_nothing(Words words) {
  if (words.empty()) return false;
  if (words[0] == "$god_" || words[0] == "create-god") return true;
  if (words.size() < 3) return false;
  return (words[0] == "set" && words[1] == "god_") ||
         (words[1] == "random-motion" && words[2] == "0") || words[1] == "initial_node_pos" ||
         words[1] == "color" || words[1] == "label";
}

class Ns2Reader {
 public:
  Ns2Reader(std::string_view text, const std::string& file) : lines_{text, file} {}

  Ns2Nodes read() {
    while (lines_.next()) {
      if (std::ranges::count(lines_.line().substr(0, lines_.line().find('#')), '"') % 2 != 0)
        lines_.refuse(lines_.line(), "a quote is not closed", "the file may have been cut short");
      read_command(tcl_words(lines_.line()));
    }
    for (auto& [number, node] : nodes_) {
      if (node.orders.empty()) continue;
      std::ranges::stable_sort(node.orders, {}, &Ns2Order::t);
      if (!placed_.contains(number) && !node.orders[0].axis) {
        throw InputError{
            node.orders[0].where,
            fmt::format("node {} moves, but no line says where it starts", number),
            fmt::format("add '$node_({0}) set X_ 0' and '$node_({0}) set Y_ 0'", number)};
      }
    }
    return std::move(nodes_);
  }

 private:
  void read_command(Words words) {
    std::optional<Duration> t;
    if (words.size() > 3 && words[0].starts_with("$ns") && words[1] == "at") {
      t = from_seconds(read_value(words[2], "a time", 0, to_seconds(longest_recording)));
      words = words.subspan(3);
    }
    if (moves_nothing(words)) return;
    const bool is_set = words.size() == 4 && words[1] == "set";
    const bool is_setdest = words.size() == 5 && words[1] == "setdest";
    if (!is_set && !is_setdest)
      lines_.refuse(lines_.line(), quoted_excerpt(lines_.line()) + " is no movement", ns2_hint);

    const int number = read_node(words[0]);
    Ns2Order order{.t = t.value_or(Duration::zero()), .where = lines_.where(lines_.line())};
    if (is_set) {
      order.axis = read_axis(words[2]);
      order.to.x = read_coordinate(words[3]);
    } else {
      order.to = {read_coordinate(words[2]), read_coordinate(words[3])};
      order.speed = read_value(words[4], "a speed", 0, 1e6);
    }
    if (t || !is_set) return nodes_[number].orders.push_back(std::move(order));
    nodes_[number].start.*order.axis = order.to.x;
    placed_.insert(number);
  }

  int read_node(std::string_view word) const {
    const std::size_t open = word.find('(');
    int number = -1;
    if (word.starts_with('$') && open != std::string_view::npos && word.ends_with(')') &&
        std::from_chars(word.begin() + open + 1, word.end(), number).ptr == word.end() - 1 &&
        number >= 0)
      return number;
    lines_.refuse(word, quoted_excerpt(word) + " is not a node", ns2_hint);
  }

  double Position::*read_axis(std::string_view word) const {
    if (word == "X_") return &Position::x;
    if (word == "Y_") return &Position::y;
    if (word == "Z_") return &Position::z;
    lines_.refuse(word, quoted_excerpt(word) + " is not X_, Y_ or Z_", ns2_hint);
  }

  double read_coordinate(std::string_view word) const {
    return read_value(word, "a coordinate", -1e8, 1e8);
  }

  double read_value(std::string_view word, std::string_view what, double least, double most) const {
    const std::optional<double> value = parse_number(word);
    if (value && *value >= least && *value <= most) return *value;
    lines_.refuse(word, fmt::format("{} is not {}", quoted_excerpt(word), what),
                  fmt::format("write a number from {} to {}, with a decimal point", least, most));
  }

  NumberedLines lines_;
  Ns2Nodes nodes_;
  std::set<int> placed_;
};

}  // namespace

bool looks_like_ns2(std::string_view text) {
  NumberedLines lines{text, {}};
  return lines.next() && (lines.line().starts_with('$') || lines.line().starts_with("set ") ||
                          lines.line().starts_with("create-god"));
}

Ns2Nodes parse_ns2_movements(std::string_view text, const std::string& file) {
  Ns2Nodes nodes = Ns2Reader{text, file}.read();
  if (nodes.empty()) throw InputError{{file, 1, 1}, "the file has no node", ns2_hint};
  return nodes;
}

Track track_of(const Ns2Node& node) {
  Track track{{Duration::zero(), node.start}};
  for (const Ns2Order& order : node.orders) {
    const Position here = position_at(track, order.t);
    if (track.back().t > order.t) track.pop_back();
    if (track.back().t < order.t) track.push_back({order.t, here});
    if (order.axis) {
      Position there = here;
      there.*order.axis = order.to.x;
      track.push_back({order.t, there});
    } else if (order.speed > 0) {
      const Position there{order.to.x, order.to.y, here.z};
      // A crawl is followed for as long as any trial can last.
      const double seconds = distance(here, there) / order.speed;
      const double share = std::min(1.0, to_seconds(longest_recording) / std::max(seconds, 1.0));
      track.push_back({order.t + from_seconds(seconds * share),
                       share == 1 ? there : between(here, there, share)});
    }
  }
  return track;
}

}  // namespace notspot
