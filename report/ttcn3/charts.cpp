#include "report/ttcn3/charts.h"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <utility>

#include "base/text/text.h"
#include "history/program_events.h"
#include "history/testcase_events.h"

namespace notspot {
namespace {

using RowKind = ChartRow::Kind;

std::string child_text(const Tree& tree, std::string_view label, std::string_view otherwise = {}) {
  const auto child = std::ranges::find(tree.children, label, &Tree::label);
  return child == tree.children.end() ? std::string{otherwise} : child->text;
}

bool label_among(const Tree& tree, std::initializer_list<std::string_view> labels) {
  return std::ranges::find(labels, tree.label) != labels.end();
}

// `c.start(f())` is the calls in it, `f` last, and then its text. Empty for any other statement.
std::string component_started_by(const Tree& statement) {
  const std::vector<Tree>& parts = statement.children;
  if (statement.label != "statement" || parts.size() < 2 || parts.back().label != "text") return {};
  const std::string& text = parts.back().text;
  const std::size_t verb = text.find(".start(" + child_text(parts[parts.size() - 2], "name"));
  return verb == std::string::npos ? "" : text.substr(0, verb);
}

class TestcaseDrawing {
 public:
  explicit TestcaseDrawing(const Tree& testcase) {
    chart_.lifelines.push_back(child_text(testcase, "component", "mtc"));
    add_children(testcase);
  }

  SequenceChart take() { return std::move(chart_); }

 private:
  void add_children(const Tree& tree) {
    for (const Tree& child : tree.children) add(child);
  }

  void add(const Tree& node) {
    const std::string& label = node.label;
    if (const std::string started = component_started_by(node); !started.empty()) {
      add_start(node, started);
    } else if (label_among(node, {"statement", "block", "operand"})) {
      add_children(node);
    } else if (!child_text(node, "port").empty()) {
      add_message(node);
    } else if (label_among(node, {"alt", "interleave", "if", "select", "for", "while", "do-while",
                                  "try", "catch", "finally"})) {
      framed([&] { add_branches(node, label); });
    } else if (label_among(node, {"function", "alt-step"})) {
      add_call(node);
    } else if (label == "timer" && child_text(node, "operation") != "declare") {
      note(fmt::format("{}.{} {}", child_text(node, "name"), child_text(node, "operation"),
                       child_text(node, "duration")));
    } else if (label == "default") {
      note(child_text(node, "operation") + " " + child_text(node, "text"));
    } else if (label == "setverdict") {
      note("setverdict " + node.text, verdict_named(node.text));
    } else if (label_among(node,
                           {"action", "create", "repeat", "stop", "label", "goto", "break"})) {
      note(label + " " + node.text);
    }
  }

  void add_start(const Tree& statement, const std::string& component) {
    const std::vector<Tree>& parts = statement.children;
    for (std::size_t i = 0; i + 2 < parts.size(); ++i) add(parts[i]);
    const std::size_t starter = std::exchange(actor_, chart_.lifeline(component));
    chart_.rows.push_back({RowKind::message, "start", starter, actor_});
    add(parts[parts.size() - 2]);
    actor_ = starter;
  }

  void add_message(const Tree& node) {
    const std::size_t port = chart_.lifeline("port " + child_text(node, "port"));
    const bool outward = label_among(node, {"send", "call", "reply", "raise"});
    const std::string verb = label_among(node, {"send", "receive"}) ? "" : node.label + " ";
    chart_.rows.push_back({RowKind::message, verb + child_text(node, "message", "(any)"),
                           outward ? actor_ : port, outward ? port : actor_});
    framed([&] { add_branches(node, "alt"); });
  }

  // A function that is looked into is a frame, and so is an altstep, which also branches.
  void add_call(const Tree& node) {
    std::string arguments;
    for (const Tree& child : node.children)
      if (child.label == "argument") arguments += (arguments.empty() ? "" : ", ") + child.text;
    const std::string title = fmt::format("{}({})", child_text(node, "name"), arguments);
    if (node.children.back().label != "statement" && node.children.back().label != "block")
      return note(title);
    framed([&] {
      chart_.rows.push_back({RowKind::open, title});
      for (const Tree& child : node.children)
        if (child.label == "statement") add(child);
      framed([&] { add_branches(node, "alt"); });
    });
  }

  // A condition stands before its block, within it as a guard, or after it in do-while.
  void add_branches(const Tree& node, const std::string& title) {
    bool first = true;
    std::string condition = node.label == "do-while" ? child_text(node, "condition") : "";
    for (const Tree& child : node.children) {
      if (child.label == "condition") condition = child.text;
      if (child.label != "block") continue;
      condition = child_text(child, "condition", condition);
      if (condition.empty() && node.label == "if") condition = "else";
      chart_.rows.push_back(
          {first ? RowKind::open : RowKind::divide,
           (first ? title : "") + (condition.empty() ? "" : " [" + condition + "]")});
      add_children(child);
      first = false;
      condition.clear();
    }
  }

  // A frame with nothing to show is left out.
  template <class Fill>
  void framed(const Fill& fill) {
    const auto before = std::ssize(chart_.rows);
    fill();
    const auto shows = [](const ChartRow& row) { return row.kind <= RowKind::note; };
    if (std::any_of(chart_.rows.begin() + before, chart_.rows.end(), shows))
      chart_.rows.push_back({RowKind::close});
    else
      chart_.rows.resize(before);
  }

  void note(const std::string& text, std::optional<Verdict> tone = {}) {
    chart_.rows.push_back(
        {.kind = RowKind::note, .text = std::string{trimmed(text)}, .from = actor_, .tone = tone});
  }

  SequenceChart chart_;
  std::size_t actor_ = 0;  // The component whose behaviour is being drawn.
};

// Titan calls a component "3" in its own log, and "name(3)" in others'.
std::map<std::string, std::string> component_names(const History& history) {
  std::map<std::string, std::string> by_number;
  for (const Event& event : history)
    if (const std::string_view peer = event.field("peer").value_or(""); peer.ends_with(')'))
      by_number.emplace(peer.substr(peer.rfind('(') + 1, peer.size() - peer.rfind('(') - 2), peer);
  return by_number;
}

}  // namespace

SequenceChart testcase_chart(const Tree& testcase) { return TestcaseDrawing{testcase}.take(); }

SequenceChart run_chart(const History& history) {
  SequenceChart chart{.lifelines = {"mtc"}};
  const std::map<std::string, std::string> names = component_names(history);
  for (const Event& event : history) {
    const auto field = [&](std::string_view name) {
      return std::string{event.field(name).value_or("")};
    };
    const auto lifeline = [&](std::string_view name) {
      const std::string component = field(name);
      if (names.contains(component)) return chart.lifeline(names.at(component));
      const bool is_number = component.find_first_not_of("0123456789") == std::string::npos;
      return chart.lifeline(is_number ? "component " + component : component);
    };
    ChartRow row{.kind = RowKind::note, .margin = fmt::format("{:.3f} s", to_seconds(event.t))};
    if (event.kind.starts_with(events::ttcn3_prefix) && event.field("component"))
      row.from = row.to = lifeline("component");
    if (event.kind.starts_with(events::ttcn3_prefix) && event.field("port")) {
      // Between two components, the sender has shown it.
      if (event.kind != events::ttcn3_send && field("peer") != "system") continue;
      row.kind = event.kind == events::ttcn3_unread ? RowKind::unread : RowKind::message;
      row.text = field("port") + (row.kind == RowKind::unread ? ", never taken: " : ": ") +
                 field("message");
      (event.kind == events::ttcn3_send ? row.to : row.from) = lifeline("peer");
    } else if (event.kind == events::link_down || event.kind == events::link_up) {
      row.kind = event.kind == events::link_down ? RowKind::down : RowKind::up;
      row.text = event.kind + " " + event.device;
    } else if (event.kind == events::ttcn3_timeout) {
      row.text = field("timer") + ".timeout";
    } else if (event.kind == events::ttcn3_action) {
      if (field("text").starts_with("link-") && !chart.rows.empty() &&
          (chart.rows.back().kind == RowKind::down || chart.rows.back().kind == RowKind::up))
        continue;
      row.text = "action " + field("text");
    } else if (event.kind == events::ttcn3_setverdict) {
      row.text =
          "setverdict " + field("verdict") + (field("text").empty() ? "" : ": " + field("text"));
      row.tone = verdict_named(field("verdict"));
    } else if (event.kind == events::ttcn3_error || event.kind == events::ttcn3_broken) {
      row.text = field("text");
      row.tone = Verdict::error;
    } else if (event.kind == events::ttcn3_doubt) {
      row.text = field("text");
      row.tone = Verdict::inconc;
    } else if (event.kind == events::unreachable) {
      row.text = "no device has the address " + field("address");
    } else {
      continue;
    }
    chart.rows.push_back(std::move(row));
  }
  return chart;
}

}  // namespace notspot
