// Graphviz's DOT language.
#include <fmt/core.h>

#include <algorithm>
#include <cctype>
#include <map>
#include <set>

#include "base/text/patterns.h"
#include "base/text/spellings.h"
#include "importers/formats/arrows.h"
#include "importers/formats/scanner.h"
#include "importers/formats/text_languages.h"
#include "importers/labels.h"

namespace notspot {
namespace {

using DotAttributes = std::map<std::string, std::string>;

void skip_dot_blanks(Scanner& in) {
  for (in.skip(" \t\n");; in.skip(" \t\n")) {
    if (in.take("/*"))
      in.until("*/", "comment");
    else if (in.take("//") || in.take("#"))
      in.advance(in.rest().find('\n'));
    else
      return;
  }
}

// As a quoted string would spell the same text. Only what stands in <...> is HTML.
std::string dot_html_as_string(std::string_view html) {
  std::string text;
  for (const char c : html_to_text(html))
    text += c == '&' ? "&amp;" : c == '<' ? "&lt;" : c == '>' ? "&gt;" : std::string{c};
  return text;
}

std::string dot_unescaped(const std::string& text, const std::string& own_name = {}) {
  std::string label;
  for (std::size_t i = 0; i < text.size(); ++i) {
    const char escaped = text[i] == '\\' && i + 1 < text.size() ? text[++i] : '\0';
    if (escaped == 'N')
      label += own_name;
    else
      label += escaped == 'n' || escaped == 'l' || escaped == 'r' ? '\n' : text[i];
  }
  return label;
}

std::string dot_label(std::string text, const std::string& own_name, bool is_record) {
  static const RE2 record_syntax{R"(<[^<>]*>|(^|[^\\])[{}|]+)"};
  if (is_record) RE2::GlobalReplace(&text, record_syntax, "\\1 ");
  return with_references_decoded(dot_unescaped(text, own_name));
}

class DotReader {
 public:
  DotReader(const Source& source, std::string_view text) : in_{source, text} {}

  Diagram read() {
    strict_ = keyword("strict");
    directed_ = keyword("digraph");
    if (!directed_ && keyword("graph"))
      diagram_.warn(in_.where(), "the graph is undirected, so each edge runs both ways");
    const std::string name = identifier().value_or("");
    // Generators name a graph G, or after the path of its file.
    if (name.size() > 1 && name.find('/') == std::string::npos) diagram_.name = name;
    read_body({}, 0);
    skip_dot_blanks(in_);
    if (in_.take(";")) skip_dot_blanks(in_);
    if (!in_.done()) diagram_.warn(in_.where(), "what follows the first graph was left out");
    for (const auto& [id, attributes] : node_attributes_) describe(diagram_.nodes[id], attributes);
    for (auto& [edge, attributes] : edges_) add_edge(edge, attributes);
    follow_pointers();
    return std::move(diagram_);
  }

 private:
  struct Scope {
    std::optional<NodeId> lane;
    DotAttributes node_defaults;
    DotAttributes edge_defaults;
  };

  bool symbol(std::string_view text) {
    skip_dot_blanks(in_);
    return in_.take(text);
  }

  std::string_view next_word() {
    skip_dot_blanks(in_);
    const std::string_view rest = in_.rest();
    const auto in_word = [](unsigned char c) { return std::isalnum(c) || c == '_' || c >= 0x80; };
    return {rest.begin(), std::find_if_not(rest.begin(), rest.end(), in_word)};
  }

  bool keyword(std::string_view word) {
    const std::string_view next = next_word();
    return next.size() == word.size() && lower_case(next) == word && in_.take(next);
  }

  std::string quoted_string() {
    const Scanner opening = in_;
    std::string text;
    while (!in_.take("\"")) {
      if (in_.done()) opening.fail("this string is never closed");
      if (in_.take("\\\n")) continue;
      text += in_.take("\\\"") ? "\"" : in_.advance(in_.rest().starts_with("\\\\") ? 2 : 1);
    }
    return text;
  }

  std::optional<std::string> identifier() {
    static const RE2 numeral{R"((-?(?:\d+\.\d*|\.\d+)|-\d+))"};
    std::string text;
    if (symbol("\"")) {
      for (text = quoted_string(); symbol("+") && symbol("\"");) text += quoted_string();
      return text;
    }
    if (in_.take("<")) return dot_html_as_string(in_.until_balanced('<', '>'));
    if (in_.match(numeral, &text)) return text;
    if (next_word().empty()) return std::nullopt;
    return std::string{in_.advance(next_word().size())};
  }

  std::string required_identifier(std::string_view wanted) {
    if (std::optional<std::string> text = identifier()) return *text;
    in_.expected(wanted, "a name with spaces or signs in it needs double quotes");
  }

  DotAttributes attribute_lists() {
    DotAttributes attributes;
    while (symbol("[")) {
      while (!symbol("]")) {
        const std::string key = required_identifier("an attribute or ']'");
        attributes[key] = symbol("=") ? required_identifier("a value") : "true";
        if (key == "outage" && symbol("%")) attributes[key] += '%';
        if (!symbol(",")) symbol(";");
      }
    }
    return attributes;
  }

  DotAttributes copy_of(const DotAttributes& attributes) {
    constexpr std::size_t upkeep = 32;  // So that many empty attributes count too.
    for (const auto& [key, value] : attributes)
      diagram_.count_copy(upkeep + key.size() + value.size(), in_.where());
    return attributes;
  }

  void overlay(DotAttributes& attributes, const DotAttributes& newer) {
    for (const auto& [key, value] : copy_of(newer)) attributes[key] = value;
  }

  // Returns the nodes that it mentions.
  std::vector<NodeId> read_body(Scope scope, std::size_t depth) {
    check_nesting(depth, in_.where());
    if (!symbol("{")) in_.expected("'{'");
    std::vector<NodeId> mentioned;
    while (!symbol("}")) {
      if (symbol(";") || symbol(",")) continue;
      if (keyword("node"))
        overlay(scope.node_defaults, attribute_lists());
      else if (keyword("edge"))
        overlay(scope.edge_defaults, attribute_lists());
      else if (keyword("graph"))
        describe_subgraph(scope, attribute_lists());
      else
        read_statement(scope, depth, mentioned);
    }
    std::sort(mentioned.begin(), mentioned.end());
    mentioned.erase(std::unique(mentioned.begin(), mentioned.end()), mentioned.end());
    return mentioned;
  }

  void describe_subgraph(const Scope& scope, const DotAttributes& attributes) {
    for (const auto& [key, value] : attributes) {
      if (!scope.lane) break;
      DiagramNode& lane = diagram_.nodes[*scope.lane];
      if (key == "label" && !value.empty()) lane.label = dot_label(value, lane.id, false);
      if (key == "cluster" && value == "true") lane.role = NodeRole::lane;
      if (key == "lane") lane.role = value == "false" ? NodeRole::group : NodeRole::lane;
      read_setting(lane.settings, key, value, in_.where());
    }
  }

  std::vector<NodeId> read_subgraph(Scope scope, std::size_t depth) {
    static const RE2 cluster{R"((?is)cluster[_ ]?(.*))"};
    const Location where = in_.where();
    const std::string name = identifier().value_or("");
    const auto known = subgraphs_.find(name);
    if (!name.empty() && known != subgraphs_.end()) {
      scope.lane = known->second;
    } else {
      std::string title;
      const bool is_cluster = RE2::FullMatch(name, cluster, &title);
      scope.lane = subgraphs_[name] = diagram_.add(
          DiagramNode{.id = name,
                      .label = title.find_first_not_of("0123456789") == title.npos ? name : title,
                      .role = is_cluster ? NodeRole::lane : NodeRole::group,
                      .parent = scope.lane,
                      .where = where});
    }
    return read_body({scope.lane, copy_of(scope.node_defaults), copy_of(scope.edge_defaults)},
                     depth + 1);
  }

  std::optional<NodeId> cluster_around(std::optional<NodeId> id) const {
    while (id && diagram_.nodes[*id].role != NodeRole::lane) id = diagram_.nodes[*id].parent;
    return id;
  }

  NodeId mention(const std::string& name, const Scope& scope, const Location& where) {
    const auto [known, fresh] = nodes_.emplace(name, diagram_.nodes.size());
    if (fresh) {
      diagram_.add(DiagramNode{.id = name, .where = where});
      node_attributes_[known->second] = copy_of(scope.node_defaults);
    }
    // A node is in the first cluster that mentions it, or in one within that.
    std::optional<NodeId>& parent = diagram_.nodes[known->second].parent;
    std::optional<NodeId> around = scope.lane;
    while (around && around != cluster_around(parent)) around = diagram_.nodes[*around].parent;
    if (scope.lane && around == cluster_around(parent)) parent = scope.lane;
    return known->second;
  }

  std::vector<NodeId> read_operand(const Scope& scope, std::size_t depth) {
    if (keyword("subgraph") || in_.rest().starts_with('{')) return read_subgraph(scope, depth);
    std::vector<NodeId> nodes;
    do {
      skip_dot_blanks(in_);
      const Location where = in_.where();
      nodes.push_back(mention(required_identifier("a node"), scope, where));
      while (symbol(":")) required_identifier("a port");
    } while (symbol(","));
    return nodes;
  }

  void read_statement(const Scope& scope, std::size_t depth, std::vector<NodeId>& mentioned) {
    const Scanner before = in_;
    if (const auto key = identifier(); key && symbol("="))
      return describe_subgraph(scope, {{*key, required_identifier("a value")}});
    in_ = before;
    const bool is_subgraph = lower_case(next_word()) == "subgraph" || in_.rest().starts_with('{');
    std::vector<std::vector<NodeId>> chain;
    do {
      if (!strict_) check_edge_count(chain.size(), before.where());
      chain.push_back(read_operand(scope, depth));
      mentioned.insert(mentioned.end(), chain.back().begin(), chain.back().end());
    } while (symbol("->") || symbol("--"));
    const DotAttributes own = attribute_lists();
    if (chain.size() == 1 && !is_subgraph)
      for (const NodeId id : chain[0]) overlay(node_attributes_[id], own);
    DotAttributes attributes = copy_of(scope.edge_defaults);
    overlay(attributes, own);
    for (std::size_t i = 1; i < chain.size(); ++i) {
      check_edge_count(edges_.size() + chain[i - 1].size() * chain[i].size(), before.where());
      for (const NodeId from : chain[i - 1])
        for (const NodeId to : chain[i]) note_edge({from, to}, attributes, before.where());
    }
  }

  void note_edge(std::pair<NodeId, NodeId> ends, const DotAttributes& attributes,
                 const Location& where) {
    if (strict_) {
      if (!directed_ && ends.first > ends.second) std::swap(ends.first, ends.second);
      const auto [known, fresh] = strict_edges_.emplace(ends, edges_.size());
      if (!fresh) return overlay(edges_[known->second].second, attributes);
    }
    edges_.emplace_back(DiagramEdge{.from = ends.first, .to = ends.second, .where = where},
                        copy_of(attributes));
  }

  void describe(DiagramNode& node, DotAttributes attributes) {
    static const RE2 position{R"(\s*([-+.\de]+),\s*([-+.\de]+).*)"};
    const std::string& shape = attributes["shape"];
    const bool labelled = attributes.contains("label");
    node.label = labelled ? dot_label(attributes["label"], node.id, shape.ends_with("record"))
                          : dot_label(node.id, "", false);
    if (attributes.contains("step")) node.label = dot_unescaped(attributes["step"]);
    node.is_start = attributes["initial"] == "true";
    if (shape == "diamond") node.role = NodeRole::choice;
    if (shape == "Mdiamond") node.role = NodeRole::initial;
    node.is_end = shape == "Msquare" || shape == "doublecircle" || attributes["peripheries"] == "2";
    if (DiagramPoint at; RE2::FullMatch(attributes["pos"], position, &at.x, &at.y))
      node.centre = {at.x, -at.y};
    for (const auto& [key, value] : attributes) read_setting(node.settings, key, value, node.where);
    if (node.id.starts_with("__start") || shape == "point" || attributes["style"] == "invis" ||
        (one_line(node.label).empty() && (shape == "none" || shape.starts_with("plain"))))
      unseen_.insert(nodes_[node.id]);
  }

  void add_edge(DiagramEdge& edge, DotAttributes& attributes) {
    if (attributes["style"].find("invis") != std::string::npos) {
      return diagram_.warn(edge.where,
                           fmt::format("the invisible edge '{}' -> '{}' was left out",
                                       diagram_.nodes[edge.from].id, diagram_.nodes[edge.to].id));
    }
    for (const char* key : {"label", "xlabel", "taillabel", "headlabel"})
      if (edge.label.empty()) edge.label = dot_label(attributes[key], "", false);
    if (attributes.contains("transition")) {
      edge.name = dot_unescaped(attributes["transition"]);
      edge.label.clear();
    }
    for (const auto& [key, value] : attributes) read_setting(edge.settings, key, value, edge.where);
    const std::string& given = attributes["dir"];
    const std::string way = !given.empty() && (directed_ || given != "none") ? given
                            : directed_                                      ? "forward"
                                                                             : "both";
    add_arrow(diagram_, std::move(edge), way == "back" || way == "both",
              way == "forward" || way == "both");
  }

  // Automata mark their start with an arrow from a node that is not drawn.
  void follow_pointers() {
    std::vector<std::size_t> arrows(diagram_.nodes.size());
    for (const DiagramEdge& edge : diagram_.edges) {
      unseen_.erase(edge.to);
      ++arrows[edge.from];
    }
    std::vector<bool> dropped(diagram_.nodes.size());
    for (const DiagramEdge& edge : diagram_.edges) {
      if (!unseen_.contains(edge.from)) continue;
      dropped[edge.from] = arrows[edge.from] == 1 && edge.label.empty() && !edge.settings.outage;
      diagram_.nodes[dropped[edge.from] ? edge.to : edge.from].is_start = true;
    }
    diagram_.remove(dropped);
  }

  Scanner in_;
  Diagram diagram_;
  bool directed_ = true;
  bool strict_ = false;
  std::map<std::string, NodeId> nodes_;
  std::map<std::string, NodeId> subgraphs_;
  std::map<NodeId, DotAttributes> node_attributes_;
  std::vector<std::pair<DiagramEdge, DotAttributes>> edges_;
  std::map<std::pair<NodeId, NodeId>, std::size_t> strict_edges_;
  std::set<NodeId> unseen_;
};

}  // namespace

bool begins_as_dot(std::string_view block) {
  static const RE2 header{
      R"((?is)^(?:\s|//[^\n]*\n|#[^\n]*\n|/\*.*?\*/)*(?:strict\s+)?(?:digraph[\s{"]|graph\b\s*)"
      R"((?:"[^"]*"|[\pL\pN_.]+)?(?:\s|//[^\n]*\n|/\*.*?\*/)*\{))"};
  return RE2::PartialMatch(piece_of(block), header);
}

void add_dot(Diagram& whole, const Source& source, std::string_view block) {
  add_page(whole, DotReader{source, block}.read());
}

}  // namespace notspot
