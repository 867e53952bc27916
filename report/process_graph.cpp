#include "report/process_graph.h"

#include <fmt/core.h>

#include <algorithm>
#include <functional>
#include <map>
#include <system_error>

#include "base/system/subprocess.h"
#include "base/text/text.h"
#include "report/quoting.h"

namespace notspot {
namespace {

// page/style.css has the same colours, for the legend.
constexpr std::string_view ink = "#1f2933";
constexpr std::string_view grey = "#66727f";
constexpr std::string_view zone_ink = "#a85500";
constexpr std::string_view zone_wash = "#fff5e6";
constexpr std::string_view limited_fill = "#ffd699";
constexpr std::string_view path_ink = "#0b5fa5";

constexpr std::size_t longest_label = 48;
constexpr std::size_t most_drawn_elements = 3000;
constexpr std::size_t most_carefully_drawn = 400;

std::size_t element_count(const Process& process) {
  return process.steps.size() + process.transitions.size();
}

std::string with_backslash_before(std::string_view special, std::string_view text) {
  std::string out;
  for (const char c : text) {
    if (special.find(c) != std::string_view::npos) out += '\\';
    out += c;
  }
  return out;
}

std::string dot_name(std::string_view name) {
  return '"' + printable(with_backslash_before("\"\\", valid_utf8(name))) + '"';
}

// Graphviz expands \N and its like even in HTML labels.
std::string label_text(std::string_view text) {
  return with_backslash_before("\\", markup_text(shortened(text, longest_label)));
}

std::string as_percentage(double share) { return fmt::format("{:.4g}%", share * 100); }

// Graphviz ignores the attributes step, outage, initial, transition and lane. They let `import`
// read the graph back.
class DotWriter {
 public:
  DotWriter(const Process& process, const Zones& zones, const std::optional<Path>& path)
      : process_{process},
        zones_{zones},
        ways_out_(process.steps.size()),
        on_path_(process.steps.size()) {
    for (const Transition& transition : process.transitions) ++ways_out_[transition.from];
    if (!path) return;
    for (const StepId step : path->steps) on_path_[step] = true;
    for (std::size_t i = 0; i < path->transitions.size(); ++i)
      turns_[path->transitions[i]].push_back(std::to_string(i + 1));
  }

  std::string write() const {
    constexpr std::size_t most_in_a_row = 7;
    std::string out = fmt::format(
        "digraph process {{\n"
        "  graph [rankdir={0}, fontname=Helvetica, fontsize=11, nodesep=0.3, ranksep=0.28, "
        "pad=0.1, newrank=true];\n"
        "  node [fontname=Helvetica, fontsize=12, height=0.34, margin=\"0.14,0.04\"];\n"
        "  edge [fontname=Helvetica, fontsize=10, arrowsize=0.7];\n",
        process_.steps.size() <= most_in_a_row ? "LR" : "TB");
    // Graphviz's careful layout can take minutes on a large graph.
    if (element_count(process_) > most_carefully_drawn)
      out += "  graph [splines=line, nslimit=1, nslimit1=1, mclimit=0.1];\n";
    for (StepId step = 0; step < process_.steps.size(); ++step) out += node(step);
    for (std::size_t zone = 0; zone < zones_.zones.size(); ++zone) out += cluster(zone);
    for (TransitionId id = 0; id < process_.transitions.size(); ++id) out += edge(id);
    return out + "}\n";
  }

 private:
  bool is_end(StepId step) const { return std::ranges::binary_search(process_.ends, step); }

  std::vector<std::string> roles(StepId step) const {
    std::vector<std::string> words;
    if (step == process_.start) words.emplace_back("start");
    if (const auto zone = zones_.zone_of_step[step]) {
      const Zone& own = zones_.zones[*zone];
      if (std::ranges::binary_search(own.entries, step)) words.emplace_back("entry");
      if (std::ranges::binary_search(own.exits, step)) words.emplace_back("exit");
    }
    if (is_end(step)) words.emplace_back("end");
    if (!zones_.live_step[step]) {
      const bool dead_end = std::ranges::count(zones_.unreachable.dead_ends, step) > 0;
      words.emplace_back(dead_end ? "reaches no end" : "unreachable");
    }
    return words;
  }

  std::string node(StepId step) const {
    const Step& own = process_.steps[step];
    const bool live = zones_.live_step[step];
    const bool decision = ways_out_[step] > 1;
    std::vector<std::string> notes = roles(step);
    if (own.outage > 0) notes.push_back(as_percentage(own.outage));
    std::string label = label_text(own.name);
    if (!notes.empty())
      label += "<br/><font point-size=\"9\"><b>" + joined(notes, " · ") + "</b></font>";

    std::string style = decision ? "filled" : "filled,rounded";
    if (!live) style += ",dotted";
    const std::string_view fill = zones_.limited_step[step] ? limited_fill : "#ffffff";
    const std::string_view line = on_path_[step] ? path_ink : live ? ink : grey;
    const double pen = on_path_[step] ? 3 : step == process_.start ? 2 : 1;
    return fmt::format(
        "  {} [label=<{}>, shape={}, style=\"{}\", fillcolor=\"{}\", color=\"{}\", "
        "fontcolor=\"{}\", penwidth={}{}, step={}, outage=\"{}\"{}];\n",
        dot_name(own.name), label, decision ? "hexagon, margin=0" : "box", style, fill, line,
        live ? ink : grey, pen, is_end(step) ? ", peripheries=2" : "", dot_name(own.name),
        own.outage, step == process_.start ? ", initial=true" : "");
  }

  std::string cluster(std::size_t zone) const {
    std::string out = fmt::format(
        "  subgraph cluster_zone_{0} {{\n"
        "    graph [label=\"zone {0}\", labeljust=l, style=\"filled,rounded\", fillcolor=\"{1}\", "
        "color=\"{2}\", fontcolor=\"{2}\", lane=false];\n",
        zone + 1, zone_wash, zone_ink);
    for (const StepId step : zones_.zones[zone].steps)
      out += "    " + dot_name(process_.steps[step].name) + ";\n";
    return out + "  }\n";
  }

  std::string edge(TransitionId id) const {
    constexpr std::size_t most_turns = 4;
    const Transition& transition = process_.transitions[id];
    const auto turns = turns_.find(id);
    const bool taken = turns != turns_.end();
    const bool limited = zones_.limited_transition[id];
    const bool live = zones_.live_transition[id];

    std::vector<std::string> notes;
    if (taken) notes.push_back("<b>" + abridged(turns->second, most_turns) + "</b>");
    if (!transition.id.empty()) notes.push_back(label_text(transition.id));
    if (transition.when) notes.push_back("[" + label_text(transition.when->text) + "]");
    std::string facts = "transition=" + dot_name(transition.id);
    if (transition.outage !=
        std::min(process_.steps[transition.from].outage, process_.steps[transition.to].outage)) {
      notes.push_back(as_percentage(transition.outage));
      facts += fmt::format(", outage=\"{}\"", transition.outage);
    }

    const std::string_view colour = taken ? path_ink : !live ? grey : limited ? zone_ink : ink;
    return fmt::format(
        "  {} -> {} [style={}, color=\"{}\", fontcolor=\"{}\", penwidth={}{}, {}];\n",
        dot_name(process_.steps[transition.from].name),
        dot_name(process_.steps[transition.to].name),
        !live     ? "dotted"
        : limited ? "dashed"
                  : "solid",
        colour, colour,
        taken     ? 3
        : limited ? 1.6
                  : 0.9,
        notes.empty() ? "" : ", label=< " + joined(notes, " · ") + " >", facts);
  }

  const Process& process_;
  const Zones& zones_;
  std::vector<std::size_t> ways_out_;
  std::vector<bool> on_path_;
  std::map<TransitionId, std::vector<std::string>> turns_;
};

std::string without_spans(std::string_view text, std::string_view open, std::string_view close) {
  std::string out;
  for (std::size_t from = 0; (from = text.find(open)) != std::string_view::npos;) {
    const std::size_t to = text.find(close, from);
    if (to == std::string_view::npos) break;
    out += text.substr(0, from);
    text.remove_prefix(to + close.size());
  }
  return out.append(text);
}

std::string restylable_dot(const Process& process) {
  std::string out = fmt::format(
      "digraph process {{\n"
      "  graph [class=\"process-map\", nodesep=0.25, ranksep=0.25, pad=0.1];\n"
      "  node [fontname=Helvetica, fontsize=12, height=0.34, margin=\"0.08,0.04\", shape=box, "
      "style=\"filled,rounded\", fillcolor=white, color=\"{0}\"];\n"
      "  edge [fontname=Helvetica, fontsize=10, arrowsize=0.7, color=\"{0}\"];\n",
      ink);
  if (element_count(process) > most_carefully_drawn)
    out += "  graph [splines=line, nslimit=1, nslimit1=1, mclimit=0.1];\n";
  for (StepId id = 0; id < process.steps.size(); ++id) {
    const Step& step = process.steps[id];
    std::vector<std::string> notes;
    if (id == process.start) notes.emplace_back("start");
    if (std::ranges::binary_search(process.ends, id)) notes.emplace_back("end");
    if (step.outage > 0) notes.push_back(as_percentage(step.outage));
    notes.emplace_back("entry · exit");
    out += fmt::format(
        "  {0} [class=\"step-{0}\", label=<{1}<br/><font point-size=\"9\">{2}</font>>];\n", id,
        label_text(step.name), joined(notes, " · "));
  }
  for (TransitionId id = 0; id < process.transitions.size(); ++id) {
    const Transition& transition = process.transitions[id];
    const bool has_own_outage = transition.outage != std::min(process.steps[transition.from].outage,
                                                              process.steps[transition.to].outage);
    out += fmt::format("  {} -> {} [class=\"transition-{}\", label=\"{}\"];\n", transition.from,
                       transition.to, id, has_own_outage ? as_percentage(transition.outage) : "");
  }
  return out + "}\n";
}

Drawing laid_out(const Process& process, const std::function<std::string()>& dot,
                 const GraphvizOptions& graphviz) {
  if (element_count(process) > most_drawn_elements)
    return {.why_not =
                fmt::format("The process has over {} steps and transitions: too many to draw.",
                            most_drawn_elements)};
  SubprocessResult result;
  try {
    result = run_subprocess({graphviz.program, "-Tsvg"},
                            {.input = dot(), .time_limit = graphviz.time_limit});
  } catch (const std::system_error& error) {
    return {.why_not =
                fmt::format("Graphviz could not be started ({}): install the package graphviz.",
                            error.code().message())};
  }
  if (result.timed_out)
    return {.why_not = fmt::format("Graphviz took over {} to lay the process out.",
                                   format_duration(graphviz.time_limit))};
  const std::size_t start = result.out.find("<svg");
  if (result.status != 0 || start == std::string::npos)
    return {.why_not = fmt::format("Graphviz failed with status {}: {}", result.status,
                                   shortened(trimmed(result.err), 200))};
  // Graphviz copies names into comments and titles without escaping them fully.
  const std::string svg = without_spans(result.out.substr(start), "<!--", "-->\n");
  return {.svg = without_spans(svg, "<title>", "</title>")};
}

}  // namespace

std::string process_dot(const Process& process, const Zones& zones,
                        const std::optional<Path>& path) {
  return DotWriter{process, zones, path}.write();
}

Drawing process_svg(const Process& process, const Zones& zones, const std::optional<Path>& path,
                    const GraphvizOptions& graphviz) {
  return laid_out(
      process, [&] { return process_dot(process, zones, path); }, graphviz);
}

Drawing restylable_process_svg(const Process& process, const GraphvizOptions& graphviz) {
  return laid_out(
      process, [&] { return restylable_dot(process); }, graphviz);
}

}  // namespace notspot
