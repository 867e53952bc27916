#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <set>

#include "base/text/patterns.h"
#include "base/text/text.h"
#include "importers/formats/arrows.h"
#include "importers/formats/markup.h"
#include "importers/formats/scanner.h"
#include "importers/formats/text_diagrams.h"
#include "importers/labels.h"

namespace notspot {
namespace {

struct MermaidLink {
  std::string label;
  bool head_at_source = false;
  bool head_at_target = false;
  bool invisible = false;
  Location where;
};

// The text within a shape's brackets, without those that only say which shape it is.
std::string_view inside_shape(std::string_view text) {
  static const RE2 wrapped{R"((?s)\(.*\)|\[.*\]|\{.*\}|[/\\].*[/\\]|-.*-)"};
  for (int layer = 0; layer < 2 && whole_match(text, wrapped); ++layer) {
    // "[outage=0.7]" is text, and so is "(a) or (b)".
    const std::size_t closer = text.find(text.back(), 1);
    if (closer < text.size() - 1 && text[1] != '"' && text[1] != text[0] &&
        text.find(text[0], 1) > closer && text[0] != '/' && text[0] != '\\' && text[0] != '-')
      break;
    text = text.substr(1, text.size() - 2);
    if (!text.starts_with('(')) break;
  }
  return text;
}

class FlowchartReader {
 public:
  FlowchartReader(const Source& source, std::string_view body) : in_{source, body} {}

  Diagram read() {
    static const RE2 unseen{
        R"((?s)%%\{.*?\}%%|accDescr\s*\{[^}]*\}|(?:%%|acc(?:Title|Descr)\s*:)[^\n]*|)"
        R"((?:direction|classDef|class|style|linkStyle|click)[ \t]+[^-=&\s](?:"[^"]*"|[^\n;]|;[ \t]*[-\w]+:)*)"};
    static const RE2 opening{R"(subgraph\b[ \t]*)"};
    static const RE2 closing{R"(end(?:[\s;]|$))"};
    for (in_.skip(" \t\n;"); !in_.done(); in_.skip(" \t\n;")) {
      if (in_.match(unseen)) continue;
      if (in_.match(opening))
        open_subgraph();
      else if (!open_.empty() && in_.match(closing))
        close_subgraph();
      else
        read_chain();
    }
    if (!open_.empty())
      throw InputError{diagram_.nodes[open_.back().lane].where, "this subgraph has no 'end'"};
    return std::move(diagram_);
  }

 private:
  struct Subgraph {
    NodeId lane = 0;
    std::vector<NodeId> members;
  };

  NodeId mention(const std::string& id, const Location& where) {
    const auto [known, fresh] = nodes_.emplace(id, diagram_.nodes.size());
    if (fresh) diagram_.add(DiagramNode{.id = id, .where = where});
    if (!open_.empty()) open_.back().members.push_back(known->second);
    return known->second;
  }

  void open_subgraph() {
    const Location where = in_.where();
    check_nesting(open_.size() + 1, where);
    const std::string_view head =
        in_.take("\"") ? in_.until("\"", "string") : in_.advance(in_.rest().find_first_of("[;\n"));
    const std::string id{trimmed(head.substr(0, head.find("%%")))};
    const NodeId lane = mention(id.empty() ? fmt::format(" {}", diagram_.nodes.size()) : id, where);
    std::string title = mermaid_text(in_.take("[") ? bracketed('[', ']') : id);
    if (title.starts_with("outage=")) title = fmt::format("{} [{}]", id, title);
    diagram_.nodes[lane].label = title;
    diagram_.nodes[lane].role = NodeRole::lane;
    in_.advance(in_.rest().find_first_of(";\n"));
    open_.push_back({lane});
  }

  // A node belongs to the first subgraph that mentions it and ends.
  void close_subgraph() {
    const Subgraph closed = std::move(open_.back());
    open_.pop_back();
    for (const NodeId id : closed.members) {
      std::optional<NodeId> around = closed.lane;
      while (around && around != id) around = diagram_.nodes[*around].parent;
      const bool is_open = std::ranges::any_of(open_, [&](auto& s) { return s.lane == id; });
      if (!around && !is_open && !diagram_.nodes[id].parent)
        diagram_.nodes[id].parent = closed.lane;
    }
  }

  // Up to the closing bracket, which does not count within a string.
  std::string_view bracketed(char opener, char closer) {
    const std::string_view text = in_.rest();
    std::size_t depth = 1;
    for (std::size_t i = 0; i < text.size(); ++i) {
      if (text[i] == '"' && text.find('"', i + 1) != text.npos) i = text.find('"', i + 1);
      if (text[i] == closer && --depth == 0) return in_.advance(i + 1).substr(0, i);
      if (text[i] == opener) ++depth;
    }
    in_.fail(fmt::format("this text is never closed by '{}'", closer));
  }

  std::string_view node_id() {
    const std::string_view text = in_.rest();
    std::size_t length = 0;
    for (; length < text.size(); ++length) {
      const std::string_view rest = text.substr(length);
      const auto begins = [&](auto... marks) { return (rest.starts_with(marks) || ...); };
      if (std::string_view{" \t\n[](){}<>|;\"&"}.find(rest[0]) != std::string_view::npos ||
          begins("--", "-.", "->", "==", "~~", ":::", "@{", "%%"))
        break;
    }
    if (length == 0) in_.expected("a node", "text with brackets in it needs double quotes");
    return in_.advance(length);
  }

  // Such as @{ shape: diamond, label: "Online?" }
  void read_shape_data(DiagramNode& node, std::string_view data) {
    static const RE2 entry{R"re((\w+)\s*:\s*("[^"]*"|'[^']*'|[^,\n]*))re"};
    static const RE2 choice{"diam|diamond|decision|question"};
    static const RE2 stop{"stop|fr-circ|framed-circle|dbl-circ|double-circle"};
    static const RE2 start{"start|sm-circ|small-circle"};
    re2::StringPiece rest = piece_of(data);
    for (std::string key, value; RE2::FindAndConsume(&rest, entry, &key, &value);) {
      value = mermaid_text(value.starts_with('\'') ? value.substr(1, value.size() - 2) : value);
      if (key == "label") node.label = value;
      read_setting(node.settings, key, value, node.where);
      if (key != "shape") continue;
      if (RE2::FullMatch(value, choice)) node.role = NodeRole::choice;
      if (RE2::FullMatch(value, stop)) node.role = NodeRole::final;
      if (RE2::FullMatch(value, start)) node.role = NodeRole::initial;
      if (value == "fork" || value == "join") node.role = NodeRole::fork;
    }
  }

  std::optional<NodeId> read_node() {
    static const RE2 style_class{R"(:::\w+(?:-\w+)*)"};
    const Location where = in_.where();
    const std::string id{node_id()};
    // The same syntax gives settings to a link that has an id.
    if (link_ids_.contains(id) && in_.take("@{")) {
      bracketed('{', '}');
      return std::nullopt;
    }
    const NodeId mentioned = mention(id, where);
    DiagramNode& node = diagram_.nodes[mentioned];
    in_.match(style_class);
    if (in_.take("[")) {
      node.label = mermaid_text(inside_shape(bracketed('[', ']')));
    } else if (in_.take("(")) {
      node.label = mermaid_text(inside_shape(bracketed('(', ')')));
    } else if (in_.take(">")) {
      node.label = mermaid_text(bracketed('[', ']'));
    } else if (in_.take("{")) {
      if (!in_.rest().starts_with('{') && node.role == NodeRole::step) node.role = NodeRole::choice;
      node.label = mermaid_text(inside_shape(bracketed('{', '}')));
    }
    in_.match(style_class);
    if (in_.take("@{")) read_shape_data(node, bracketed('{', '}'));
    in_.match(style_class);
    return mentioned;
  }

  std::vector<NodeId> read_nodes() {
    std::vector<NodeId> nodes;
    do {
      in_.skip(" \t\n");
      if (const std::optional<NodeId> node = read_node()) nodes.push_back(*node);
      in_.skip();
    } while (in_.take("&"));
    return nodes;
  }

  std::optional<MermaidLink> read_link() {
    static const RE2 link_id{R"((\w+)@)"};
    static const RE2 next_line{R"(\s+<?(?:--|==|-\.))"};
    static const RE2 plain{R"(([xo<]?)(--+[-xo>]|==+[=xo>]|-?\.+-[xo>]?|~~~+))"};
    static const RE2 with_text{
        R"(([xo<]?)(?:--((?:"[^"]*"|[^"])*?)(--+[-xo>])|==((?:"[^"]*"|[^"])*?)(==+[=xo>])|)"
        R"(-\.((?:"[^"]*"|[^"])*?)(\.+-[xo>]?)))"};
    if (Scanner{in_}.match(next_line)) in_.skip(" \t\n");
    MermaidLink link{.where = in_.where()};
    std::string id, tail, line, texts[3], lines[3];
    if (in_.match(link_id, &id)) link_ids_.insert(id);
    if (!in_.match(plain, &tail, &line)) {
      if (!in_.match(with_text, &tail, &texts[0], &lines[0], &texts[1], &lines[1], &texts[2],
                     &lines[2]))
        return std::nullopt;
      link.label = mermaid_text(texts[0] + texts[1] + texts[2]);
      line = lines[0] + lines[1] + lines[2];
    }
    link.head_at_target = line.find_first_of("xo>") != std::string::npos;
    link.head_at_source = !tail.empty();
    link.invisible = line.starts_with('~');
    in_.skip();
    if (in_.take("|")) link.label = mermaid_text(bracketed('\0', '|'));
    return link;
  }

  void read_chain() {
    std::vector<NodeId> sources = read_nodes();
    while (const std::optional<MermaidLink> link = read_link()) {
      std::vector<NodeId> targets = read_nodes();
      // An invisible link only moves nodes about.
      for (const NodeId from : link->invisible ? std::vector<NodeId>{} : sources) {
        for (const NodeId to : targets) {
          add_arrow(diagram_, {.from = from, .to = to, .label = link->label, .where = link->where},
                    link->head_at_source, link->head_at_target);
        }
      }
      sources = std::move(targets);
    }
    const std::string_view rest = in_.rest();
    if (!rest.empty() && rest[0] != '\n' && rest[0] != ';' && !rest.starts_with("%%"))
      in_.expected("a link such as '-->'", "a node's text goes in brackets, as in a[Read sensor]");
  }

  Scanner in_;
  Diagram diagram_;
  std::map<std::string, NodeId> nodes_;
  std::set<std::string> link_ids_;
  std::vector<Subgraph> open_;
};

}  // namespace

Diagram read_mermaid_flowchart(const Source& source, std::string_view body) {
  return FlowchartReader{source, body}.read();
}

}  // namespace notspot
