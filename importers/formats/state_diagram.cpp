// State diagrams, which Mermaid and PlantUML write nearly alike.
#include <fmt/core.h>

#include <map>
#include <set>

#include "base/text/spellings.h"
#include "base/text/text.h"
#include "importers/formats/markup.h"
#include "importers/formats/scanner.h"
#include "importers/formats/text_diagrams.h"
#include "importers/labels.h"
#include "importers/priority.h"

namespace notspot {
namespace {

class StateReader {
 public:
  StateReader(const Source& source, StateDialect dialect)
      : source_{source}, mermaid_{dialect == StateDialect::mermaid} {}

  Diagram read(const std::vector<std::string_view>& lines) {
    for (const std::string_view line : lines) {
      Scanner in{source_, trimmed(line)};
      for (; !in.done(); in.skip(" \t;")) {
        const Scanner statement = in;
        if (read_statement(in)) continue;
        if (mermaid_) statement.expected("a state, or a transition such as 'a --> b'");
        warn_of_unknown_line(diagram_, statement.where(), statement.rest());
        break;
      }
    }
    if (scopes_.size() > 1) {
      const Diagnostic unclosed{scopes_.back().where, "this state's '{' is never closed"};
      if (mermaid_) throw InputError{unclosed};
      diagram_.warnings.push_back(unclosed);  // PlantUML draws it all the same.
    }
    return std::move(diagram_);
  }

 private:
  struct Scope {
    std::optional<NodeId> state;
    Location where;
    std::optional<NodeId> initial;
    std::optional<NodeId> final;
  };

  std::string text_of(std::string_view label) const {
    return mermaid_ ? mermaid_text(label) : plantuml_text(label);
  }

  bool read_statement(Scanner& in) {
    static const RE2 closing{R"((?i)\}|end ?state$)"};
    static const RE2 opening{R"(\{|begin$)"};
    static const RE2 divider{R"((?:--+|\|\|+)$)"};
    static const RE2 declaration{R"((?i)(?:state|frame)[ \t]+)"};
    where_ = in.where();
    if (in.match(closing)) {
      if (scopes_.size() == 1) throw InputError{where_, "this closes no state"};
      scopes_.pop_back();
    } else if (last_declared_ && in.match(opening)) {
      scopes_.push_back({last_declared_, where_});
      check_nesting(scopes_.size(), where_);
    } else if (in.match(divider)) {
      Scope& scope = scopes_.back();
      if (scope.state && !scope.initial)
        diagram_.nodes[*scope.state].caveats.emplace_back(
            "has parallel regions; a path follows one");
      scope.initial = scope.final = std::nullopt;
    } else if (Scanner rest = in;
               rest.match(declaration) && rest.rest().find_first_of("-:<") != 0) {
      return read_declaration(in = rest);
    } else {
      return read_transition(in);
    }
    return true;
  }

  // Such as "Idle", "[*]" or "Idle[H]".
  bool read_reference(Scanner& in, std::string& name) const {
    static const RE2 in_mermaid{
        R"((\[\*\]|"[^"]+"|[^\s:{}\-;<]+(?:-\w[^\s:{}\-;<]*)*)(?::::\w+)?)"};
    static const RE2 in_plantuml{
        R"((\[\*\]|\[H\*?\]|"[^"]+"|==+[^=]+==+|[\pL\pN_][\pL\pN_.]*(?:\[H\*?\])?))"};
    in.skip();
    return in.match(mermaid_ ? in_mermaid : in_plantuml, &name);
  }

  void move_inside(NodeId id) {
    for (auto around = scopes_.back().state; around; around = diagram_.nodes[*around].parent)
      if (*around == id) return;
    diagram_.nodes[id].parent = scopes_.back().state;
  }

  NodeId state_named(std::string name) {
    if (name.starts_with('"')) name = name.substr(1, name.size() - 2);
    // PlantUML may name a state with those around it, as Outer.Inner.
    const std::size_t dot = mermaid_ ? name.npos : name.rfind('.');
    const auto outer = dot == name.npos ? states_.end() : states_.find(name.substr(0, dot));
    if (outer != states_.end() && !states_.contains(name)) name.erase(0, dot + 1);
    const auto [known, fresh] = states_.emplace(name, diagram_.nodes.size());
    if (fresh) {
      static const RE2 bar{"==+([^=]+)==+"};
      std::string label = name;
      const bool is_bar = RE2::FullMatch(name, bar, &label);
      diagram_.add(
          DiagramNode{.id = name,
                      .label = text_of(label),
                      .role = is_bar ? NodeRole::fork : NodeRole::step,
                      .parent = outer != states_.end() ? outer->second : scopes_.back().state,
                      .where = where_});
    } else if (mermaid_ && !diagram_.nodes[known->second].parent &&
               !declared_.contains(known->second)) {
      move_inside(known->second);
    }
    return known->second;
  }

  NodeId end_of_transition(const std::string& name, bool is_target, DiagramEdge& edge) {
    Scope& scope = scopes_.back();
    if (name == "[*]") {
      std::optional<NodeId>& marker = is_target ? scope.final : scope.initial;
      if (!marker) {
        marker = diagram_.add(DiagramNode{.kind = is_target ? "end" : "start",
                                          .role = is_target ? NodeRole::final : NodeRole::initial,
                                          .parent = scope.state,
                                          .is_marker = true,
                                          .where = where_});
      }
      return *marker;
    }
    const std::size_t history = mermaid_ ? std::string::npos : name.find("[H");
    if (history == std::string::npos || (history == 0 && !scope.state)) return state_named(name);
    edge.caveats.emplace_back("uses a history state; a path keeps no history, and starts afresh");
    return history == 0 ? *scope.state : state_named(name.substr(0, history));
  }

  void read_decorations(Scanner& in, std::optional<NodeId> id) {
    static const RE2 decoration{
        R"([ \t]*(?:<<\s*([^<>]*?)\s*>>|\[\[([^\]]*)\]\]|#[^\s{:]+(?::[^\s{:]+)*|\$\w+))"};
    static const std::map<std::string, NodeRole> roles{{"choice", NodeRole::choice},
                                                       {"fork", NodeRole::fork},
                                                       {"join", NodeRole::fork},
                                                       {"start", NodeRole::initial},
                                                       {"end", NodeRole::final}};
    for (std::string angled, squared; in.match(decoration, &angled, &squared);) {
      const std::string stereotype = lower_case(angled + squared);
      if (id && roles.contains(stereotype)) diagram_.nodes[*id].role = roles.at(stereotype);
      if (id && stereotype.starts_with("history"))
        diagram_.nodes[*id].caveats.emplace_back("is a history state; a path keeps no history");
    }
    in.skip();
  }

  // Mermaid shows a description in place of the id; PlantUML shows it below the name.
  void describe(NodeId id, std::string_view description) {
    static const RE2 action{R"((?i)\W*(entry|exit|do)\s*[/:].*)"};
    DiagramNode& node = diagram_.nodes[id];
    std::string text = text_of(description);
    take_settings(text, node.settings, where_);
    text = one_line(text);
    if (text.empty()) return;
    // "lost / count()" is a transition that leaves no state.
    if (const Trigger trigger = trigger_in(text);
        !trigger.guarded && text.find('/') != text.npos && !RE2::FullMatch(text, action))
      node.handled_events.insert(node.handled_events.end(), trigger.events.begin(),
                                 trigger.events.end());
    if (RE2::FullMatch(text, action))
      node.caveats.push_back(fmt::format("has the action '{}', which is not run", text));
    else if (mermaid_ && titled_.insert(id).second)
      node.label = text;
    else
      node.caveats.push_back(fmt::format("has the description '{}', which was left out", text));
  }

  bool read_declaration(Scanner& in) {
    static const RE2 alias{R"((?i)[ \t]+as[ \t]+)"};
    std::string name, other;
    if (!read_reference(in, name) || name.starts_with('[')) return false;
    if (in.match(alias) && !read_reference(in, other)) return false;
    if (!other.empty() && !other.starts_with('"')) std::swap(name, other);
    const NodeId id = state_named(name);
    if (!other.empty()) diagram_.nodes[id].label = text_of(other);
    if (!other.empty()) titled_.insert(id);
    if (declared_.insert(id).second && (scopes_.back().state || !mermaid_) &&
        name.find('.') == name.npos)
      move_inside(id);
    last_declared_ = id;
    read_decorations(in, id);
    if (in.take(":")) describe(id, in.advance(in.rest().size()));
    return true;
  }

  bool read_transition(Scanner& in) {
    static const RE2 arrow{
        R"((?i)[ \t]*(?:x?-+(?:(\[[^\]]*\])|[a-z]+|-)*>(?:o\s)?|o?(<)-(?:(\[[^\]]*\])|[a-z]+-|-)*))"};
    std::string first, second, style, backwards, other_style;
    if (!read_reference(in, first)) return false;
    last_declared_.reset();
    if (!in.match(arrow, &style, &backwards, &other_style)) {
      in.skip();
      const bool described = in.take(":");
      const bool alone = mermaid_ && (in.done() || in.rest().find_first_of(";}") == 0);
      if (first.starts_with('[')) return false;
      if (described) describe(state_named(first), in.advance(in.rest().size()));
      if (alone) state_named(first);
      return described || alone;
    }
    if (!read_reference(in, second)) return false;
    if (!backwards.empty()) std::swap(first, second);
    DiagramEdge edge{.where = where_};
    edge.from = end_of_transition(first, false, edge);
    edge.to = end_of_transition(second, true, edge);
    read_decorations(in, edge.to);
    if (in.take(":")) edge.label = text_of(in.advance(in.rest().size()));
    // As in UML, an event leaves a composite state at any time, and a guard alone is no event.
    edge.interrupts = !edge.label.empty() && !edge.label.starts_with('[');
    if ((style + other_style).find("hidden") == std::string::npos) diagram_.add(std::move(edge));
    return true;
  }

  const Source& source_;
  bool mermaid_;
  Diagram diagram_;
  Location where_;
  std::vector<Scope> scopes_{Scope{}};
  std::map<std::string, NodeId> states_;
  std::set<NodeId> declared_;
  std::set<NodeId> titled_;
  std::optional<NodeId> last_declared_;
};

}  // namespace

Diagram read_state_diagram(const Source& source, const std::vector<std::string_view>& lines,
                           StateDialect dialect) {
  return StateReader{source, dialect}.read(lines);
}

}  // namespace notspot
