// PlantUML's activity diagrams, in which the order of the lines implies the arrows.
#include <fmt/core.h>

#include <algorithm>
#include <map>

#include "base/text/patterns.h"
#include "base/text/spellings.h"
#include "base/text/text.h"
#include "importers/formats/markup.h"
#include "importers/formats/scanner.h"
#include "importers/formats/text_diagrams.h"

namespace notspot {
namespace {

// An arrow that has left its node and waits for the next one.
struct LooseEnd {
  NodeId from = 0;
  std::string label;
};
using LooseEnds = std::vector<LooseEnd>;

struct ActivityBlock {
  std::string keyword;
  Location where;
  std::optional<NodeId> head;  // Where its branches part.
  LooseEnds finished;          // The branches so far, or those that broke out of a loop.
  bool has_else = false;
  std::string backward;  // The action on a loop's way back.
};

class ActivityReader {
 public:
  explicit ActivityReader(const Source& source) : source_{source} {}

  Diagram read(const std::vector<std::string_view>& lines) {
    static const RE2 colour{R"(#[^\s:]+\s*|<<\w+>>\s*)"};
    // A colour of two parts, which an action follows. By itself this is an action of one word.
    static const RE2 long_colour{R"(#[^\s:]+\s*:[^\s:]+;\s*)"};
    static const RE2 long_colour_first{R"(^#[^\s:]+\s*:[^\s:]+;\s*:)"};
    static const RE2 coloured_keyword{R"((?i):(?:if|while|switch|else ?if|repeat|)\s*\(.*[^;])"};
    for (const std::string_view line : lines) {
      Scanner in{source_, line};
      where_ = in.where();
      if (RE2::PartialMatch(piece_of(line), long_colour_first))
        in.match(long_colour);
      else if (in.match(colour) && whole_match(in.rest(), coloured_keyword))
        in.advance(1);
      const std::string before = argument(in).value_or("");
      if (!read_action(in, before) && !read_choice(in, before) && !read_loop(in) &&
          !read_parallel(in) && !read_frame(in) && !read_jump(in))
        warn_of_unknown_line(diagram_, where_, line);
    }
    // PlantUML draws these all the same.
    for (const ActivityBlock& block : blocks_)
      diagram_.warn(block.where, fmt::format("this '{}' is never closed", block.keyword));
    for (auto& [anchor, edge] : jumps_) {
      if (!anchors_.contains(anchor))
        throw InputError{edge.where, fmt::format("no step follows a label '{}'", anchor)};
      edge.to = anchors_[anchor];
      diagram_.add(edge);
    }
    return std::move(diagram_);
  }

 private:
  // The text in the next brackets, which may follow words such as "then" or "is".
  static std::optional<std::string> argument(Scanner& in, const char* words = "") {
    Scanner ahead = in;
    ahead.skip(" \t\n");
    const std::string_view word = ahead.advance(ahead.rest().find_first_of(" \t\n("));
    ahead.skip(" \t\n");
    const std::string allowed = fmt::format(" {} ", words);
    if (allowed.find(" " + lower_case(word) + " ") == allowed.npos || !ahead.take("("))
      return std::nullopt;
    // Text such as "1) first" leaves the brackets unpaired.
    const std::string_view rest = ahead.rest();
    const bool paired = std::count(rest.begin(), rest.end(), ')') > std::ranges::count(rest, '(');
    const std::string_view text =
        paired ? ahead.until_balanced('(', ')') : ahead.until(")", "bracket");
    in = ahead;
    return plantuml_text(text);
  }

  void connect(const LooseEnds& ends, NodeId to) {
    for (const LooseEnd& end : ends)
      diagram_.add(DiagramEdge{.from = end.from, .to = to, .label = end.label, .where = where_});
  }

  NodeId arrive_at(NodeId id) {
    connect(loose_, id);
    for (const std::string& anchor : unbound_) anchors_[anchor] = id;
    unbound_.clear();
    loose_ = {{id}};
    return id;
  }

  NodeId add_step(const std::string& label, const char* kind, NodeRole role = NodeRole::step) {
    const std::optional<NodeId> frame = frames_.empty() ? std::nullopt : frames_.back();
    return arrive_at(diagram_.add(DiagramNode{.label = label,
                                              .kind = kind,
                                              .role = role,
                                              .parent = lane_ ? lane_ : frame,
                                              .where = where_}));
  }

  void label_loose_ends(const std::string& label) {
    for (LooseEnd& end : loose_)
      end.label += (end.label.empty() || label.empty() ? "" : " ") + label;
  }

  void open(const std::string& keyword, std::optional<NodeId> head) {
    blocks_.push_back({keyword, where_, head});
    check_nesting(blocks_.size(), where_);
  }

  ActivityBlock& innermost(std::string_view keyword) {
    if (blocks_.empty() || blocks_.back().keyword != keyword) {
      throw InputError{where_, fmt::format("this belongs to no '{}'", keyword),
                       blocks_.empty()
                           ? ""
                           : fmt::format("the '{}' on line {} is still open",
                                         blocks_.back().keyword, blocks_.back().where.line)};
    }
    return blocks_.back();
  }

  void next_branch(ActivityBlock& block, const std::string& label) {
    block.finished.insert(block.finished.end(), loose_.begin(), loose_.end());
    loose_.clear();
    if (block.head) loose_ = {{*block.head, label}};
  }

  void close() {
    const LooseEnds& finished = blocks_.back().finished;
    loose_.insert(loose_.begin(), finished.begin(), finished.end());
    blocks_.pop_back();
  }

  static std::string action_text(std::string_view rest) {
    static const RE2 ended{R"((?s)(.*);\s*(?:<<.*>>\s*|\(.*\)|'.*)*)"};
    std::string text;
    return plantuml_text(whole_match(rest, ended, &text) ? text : rest.substr(0, rest.size() - 1));
  }

  void pass_connector(const std::string& name) {
    if (const auto known = connectors_.find(name); known != connectors_.end()) {
      std::erase_if(loose_, [&](const LooseEnd& end) { return end.from == known->second; });
      arrive_at(known->second);
    } else {
      connectors_[name] = add_step(name, "connector");
    }
  }

  bool read_action(Scanner& in, const std::string& connector) {
    static const RE2 terminal{R"((?i)(start|stop|end|kill|detach)\s*;?\s*(?:<<.*>>|#\w+|'.*)?$)"};
    static const RE2 arrow{R"((?s)-+(?:\[([^\]]*)\]-*)?>\s*(.*?);?$)"};
    static const RE2 bullet{R"((?:-|\*+) +)"};
    std::string word, text;
    if (!connector.empty() && trimmed(in.rest()).size() < 2) {
      pass_connector(connector);
    } else if (in.take(":")) {
      add_step(action_text(in.rest()), "action");
    } else if (in.match(arrow, &word, &text)) {
      if (word.find("hidden") != std::string::npos) loose_.clear();
      label_loose_ends(plantuml_text(text));
    } else if (in.match(bullet)) {
      add_step(plantuml_text(in.rest()), "action");
    } else if (in.match(terminal, &word)) {
      word = lower_case(word);
      if (word == "start") add_step("", "start", NodeRole::initial);
      if (word == "stop" || word == "end") add_step("", word.c_str(), NodeRole::final);
      if (word != "start") loose_.clear();
    } else {
      return false;
    }
    return true;
  }

  NodeId add_condition(Scanner& in) {
    const NodeId id = add_step(argument(in).value_or(""), "choice", NodeRole::choice);
    label_loose_ends(argument(in, "then is equals").value_or(""));
    return id;
  }

  bool read_choice(Scanner& in, const std::string& before) {
    static const RE2 keyword{R"((?i)\s*(if|else ?if|else|end ?if|switch|case|end ?switch)\b)"};
    std::string word;
    if (!in.match(keyword, &word)) return false;
    std::erase(word = lower_case(word), ' ');
    if (word == "if" || word == "switch") {
      open(word, add_condition(in));
      if (word == "switch") loose_.clear();
    } else if (word == "case") {
      next_branch(innermost("switch"), argument(in).value_or(""));
    } else if (word == "endswitch") {
      innermost("switch");
      close();
    } else if (ActivityBlock& block = innermost("if"); word == "elseif") {
      next_branch(block, before);
      block.head = add_condition(in);
    } else if (word == "else") {
      next_branch(block, argument(in).value_or(before));
      block.has_else = true;
    } else {
      if (!block.has_else) loose_.push_back({*block.head});
      close();
    }
    return true;
  }

  ActivityBlock* innermost_loop() {
    const auto found =
        std::find_if(blocks_.rbegin(), blocks_.rend(), [](const ActivityBlock& block) {
          return block.keyword == "while" || block.keyword == "repeat";
        });
    return found == blocks_.rend() ? nullptr : &*found;
  }

  // A repeat has no node of its own, so its way back is a jump to whatever comes first in it.
  static std::string anchor_of(const ActivityBlock& block) {
    return fmt::format("repeat on line {}", block.where.line);
  }

  void jump_to(const std::string& anchor) {
    for (const LooseEnd& end : loose_)
      jumps_.emplace_back(anchor,
                          DiagramEdge{.from = end.from, .label = end.label, .where = where_});
    loose_.clear();
  }

  bool read_loop(Scanner& in) {
    static const RE2 keyword{
        R"((?i)\s*(while|end ?while|while ?end|repeat ?while|repeat|backward|break)\b\s*)"};
    std::string word;
    if (!in.match(keyword, &word)) return false;
    std::erase(word = lower_case(word), ' ');
    if (word == "while") {
      open(word, add_condition(in));
    } else if (word == "repeat") {
      open(word, std::nullopt);
      unbound_.push_back(anchor_of(blocks_.back()));
      if (in.take(":")) add_step(action_text(in.rest()), "action");
    } else if (word == "repeatwhile") {
      const ActivityBlock& block = innermost("repeat");
      const NodeId test = add_condition(in);
      if (!block.backward.empty()) add_step(block.backward, "action");
      jump_to(anchor_of(block));
      loose_ = {{test, argument(in, "not").value_or("")}};
      close();
    } else if (word == "backward" || word == "break") {
      ActivityBlock* loop = innermost_loop();
      if (!loop) return false;
      if (in.take(":")) loop->backward = action_text(in.rest());
      if (word == "break") {
        loop->finished.insert(loop->finished.end(), loose_.begin(), loose_.end());
        loose_.clear();
      }
    } else {
      const ActivityBlock& block = innermost("while");
      if (!block.backward.empty()) add_step(block.backward, "action");
      connect(loose_, *block.head);
      loose_ = {{*block.head, argument(in).value_or("")}};
      close();
    }
    return true;
  }

  bool read_parallel(Scanner& in) {
    static const RE2 opening{R"((?i)(fork|split)\s*(?:<<.*>>|#\w+)?;?$)"};
    static const RE2 again{R"((?i)(fork|split) ?again\b)"};
    static const RE2 closing{R"((?i)end ?(fork|merge|split)\b|(fork|split) ?end\b)"};
    std::string word, other;
    if (in.match(opening, &word)) {
      // A split before anything else draws several starts.
      const bool parts = !loose_.empty() || !unbound_.empty() || lower_case(word) == "fork";
      word = lower_case(word);
      open(word, parts ? std::optional{add_step("", word.c_str(), NodeRole::fork)} : std::nullopt);
    } else if (in.match(again, &word)) {
      next_branch(innermost(lower_case(word)), "");
    } else if (in.match(closing, &word, &other)) {
      word = lower_case(word + other);
      innermost(word == "merge" ? "fork" : word);
      close();
      if (word == "fork" && !loose_.empty()) add_step("", "join", NodeRole::fork);
    } else {
      return false;
    }
    return true;
  }

  NodeId lane_named(const std::string& name, std::optional<NodeId> parent) {
    const auto [known, fresh] = lanes_.emplace(name, diagram_.nodes.size());
    if (fresh) {
      diagram_.add(DiagramNode{
          .label = plantuml_text(name), .role = NodeRole::lane, .parent = parent, .where = where_});
    }
    return known->second;
  }

  bool read_frame(Scanner& in) {
    static const RE2 swimlane{R"(\|(?:#[^|]*\|)?([^|]+)\|\s*(.*))"};
    static const RE2 opening{
        R"((?i)(partition|group|package|rectangle|card)\b\s*(?:#\S+\s+)?(.*?)\s*(?:#\S+\s*|<<.*>>\s*)*\{?$)"};
    static const RE2 closing{R"((?i)\}|end ?group|group ?end|end ?partition)"};
    const std::optional<NodeId> around = frames_.empty() ? std::nullopt : frames_.back();
    std::string name, title;
    if (in.match(swimlane, &name, &title)) {
      lane_ = lane_named(std::string{trimmed(name)}, std::nullopt);
      if (!title.empty()) diagram_.nodes[*lane_].label = plantuml_text(title);
    } else if (in.match(opening, &name, &title)) {
      frames_.push_back(lower_case(name) == "partition" ? lane_named(title, around) : around);
    } else if (!frames_.empty() && in.match(closing)) {
      frames_.pop_back();
    } else {
      return in.take("{");
    }
    return true;
  }

  bool read_jump(Scanner& in) {
    static const RE2 jump{R"((?i)(label|goto)\s+([^\s;]+))"};
    std::string word, name;
    if (!in.match(jump, &word, &name)) return false;
    if (lower_case(word) == "goto")
      jump_to(name);
    else
      unbound_.push_back(name);
    return true;
  }

  const Source& source_;
  Diagram diagram_;
  Location where_;
  LooseEnds loose_;
  std::vector<ActivityBlock> blocks_;
  std::optional<NodeId> lane_;
  std::vector<std::optional<NodeId>> frames_;
  std::map<std::string, NodeId> lanes_;
  std::map<std::string, NodeId> connectors_;
  std::vector<std::string> unbound_;  // Labels that wait for the next step.
  std::map<std::string, NodeId> anchors_;
  std::vector<std::pair<std::string, DiagramEdge>> jumps_;
};

}  // namespace

Diagram read_plantuml_activity(const Source& source, const std::vector<std::string_view>& lines) {
  return ActivityReader{source}.read(lines);
}

}  // namespace notspot
