#include "controller/rules/lint.h"

#include <fmt/core.h>

#include "base/text/text.h"
#include "controller/rules/values.h"

namespace notspot {
namespace {

constexpr std::size_t most_warnings = 20;

using Shapes = std::set<const Shape*>;

Shapes and_all_below(Shapes shapes) {
  for (std::vector<const Shape*> waiting{shapes.begin(), shapes.end()}; !waiting.empty();) {
    const Shape* shape = waiting.back();
    waiting.pop_back();
    for (const auto& [label, child] : shape->children)
      if (shapes.insert(&child).second) waiting.push_back(&child);
  }
  return shapes;
}

std::vector<std::string> labels_below(const Shapes& shapes) {
  std::set<std::string> labels;
  for (const Shape* shape : shapes)
    for (const auto& [label, child] : shape->children) labels.insert(label);
  return {labels.begin(), labels.end()};
}

// The shortest whole path that ends in the label.
std::string path_ending_in(const Shape& trees, const std::string& label) {
  std::vector<std::pair<std::string, const Shape*>> paths{{"", &trees}};
  for (std::size_t i = 0; i < paths.size(); ++i) {
    const auto [prefix, shape] = paths[i];
    if (shape->children.contains(label)) return prefix + label;
    for (const auto& [name, child] : shape->children)
      paths.emplace_back(prefix + name + "/", &child);
  }
  return {};
}

class Linter {
 public:
  Linter(const Rule& rule, const Shape& trees) : rule_{rule}, trees_{trees} {}

  std::vector<Diagnostic> run() {
    for (const Term& term : rule_.terms) {
      const Shapes found = follow(term.left);
      follow(term.right);
      if (term.right.kind == Operand::Kind::constant && term.left.aggregate == Aggregate::none &&
          (term.comparison == Comparison::equal || term.comparison == Comparison::unequal))
        check_value(found, term.right);
    }
    for (const Preference& preference : rule_.pick) {
      follow(preference.measure);
      check_root(preference.measure);
    }
    check_roots();
    return std::move(warnings_);
  }

 private:
  void warn(const Span& span, const std::string& message, const std::string& hint) {
    if (warnings_.size() == most_warnings) return;
    const Diagnostic warning{rule_.where(span), printable(message), printable(hint)};
    if (said_.insert(to_string(warning)).second) warnings_.push_back(warning);
  }

  Shapes follow(const Operand& operand) {
    if (operand.kind == Operand::Kind::constant || operand.spans.empty()) return {};
    if (!operand.except.empty()) follow(operand.except, &operand.spans[operand.path.size()]);
    return follow(operand.path, operand.spans.data());
  }

  Shapes follow(const TreePath& path, const Span* spans) {
    Shapes here{&trees_};
    for (std::size_t i = 0; i < path.size(); ++i) {
      const PathStep& step = path[i];
      if (step.any_depth) here = and_all_below(std::move(here));
      if (i == 0 && !step.any_depth && (step.index > 1))
        warn(spans[0], fmt::format("a tree has one root, so '{}' finds nothing here", step.label),
             "the log is indexed from its end, as in log[last-1], or by {log/number = 2}:log");
      Shapes reached;
      for (const Shape* shape : here)
        for (const auto& [label, child] : shape->children)
          if (label == step.label || step.label == any_label) reached.insert(&child);
      if (reached.empty()) {
        unknown_label(path, i, here, spans[i]);
        return {};
      }
      here = std::move(reached);
    }
    return here;
  }

  void unknown_label(const TreePath& path, std::size_t at, const Shapes& parents,
                     const Span& span) {
    const std::string& label = path[at].label;
    const std::vector<std::string> labels = labels_below(parents);
    const std::optional<std::string> meant = nearest(label, labels);
    std::string hint = "the labels there are " + abridged(labels, 16);
    if (meant)
      hint = "did you mean '" + *meant + "'?";
    else if (const std::string whole = path_ending_in(trees_, label); !whole.empty())
      hint = "did you mean '" + whole + "'?";
    else if (labels.empty())
      hint = "there are no labels below that one";
    if (path.size() == 1 && !path[0].any_depth)
      hint = "text goes in double quotes: \"" + label + "\"; if it is a path, " + hint;
    warn(span,
         at == 0 ? fmt::format("no tree has the label '{}', so this finds nothing", label)
                 : fmt::format("'{}' never holds '{}', so this finds nothing", path[at - 1].label,
                               label),
         hint);
  }

  void check_value(const Shapes& found, const Operand& constant) {
    const std::string& text = constant.constant;
    if (found.empty() || !number_key(text).empty()) return;
    std::set<std::string> possible;
    for (const Shape* shape : found) {
      if (shape->values.contains(text)) return;
      if (shape->values.empty() && shape->children.empty()) return;
      possible.insert(shape->values.begin(), shape->values.end());
    }
    const std::vector<std::string> values{possible.begin(), possible.end()};
    const std::optional<std::string> meant = nearest(text, values);
    warn(constant.spans[0], fmt::format("the value is never \"{}\"", text),
         meant            ? "did you mean \"" + *meant + "\"?"
         : values.empty() ? "a node with children has no value"
                          : "it is one of " + abridged(values, 8));
  }

  void check_root(const Operand& operand) {
    const bool of_trials = rule_.judged == Judged::trials;
    if (operand.kind != Operand::Kind::path || operand.spans.empty() || operand.path[0].any_depth ||
        operand.path[0].label != (of_trials ? "log" : "tc"))
      return;
    warn(operand.spans[0],
         of_trials ? "a trial is judged here, so a path from 'log' finds nothing"
                   : "a record is judged here, so a path from 'tc' finds nothing",
         of_trials ? "write log[last]/... for the last record, or {log}:log/... for all of them"
                   : "reach its trial with log/name = {tc/...}:tc/id");
  }

  // Only of the terms outside all braces.
  void check_roots() {
    std::vector<bool> outside(rule_.terms.size());
    outside[rule_.whole] = true;
    for (TermId id = rule_.terms.size(); id-- > 0;) {
      const Term& term = rule_.terms[id];
      if (!outside[id] || term.kind == Term::Kind::latest) continue;
      check_root(term.left);
      check_root(term.right);
      if (term.kind != Term::Kind::exists && term.kind != Term::Kind::comparison)
        outside[term.first] = outside[term.second] = true;
    }
  }

  const Rule& rule_;
  const Shape& trees_;
  std::vector<Diagnostic> warnings_;
  std::set<std::string> said_;
};

}  // namespace

void Shape::add(const Tree& tree, bool with_values) {
  Shape& shape = children[tree.label];
  // Where the values are known to be few, one more is added to them.
  if ((with_values || !shape.values.empty()) && tree.children.empty())
    shape.values.emplace(trimmed(tree.text));
  for (const Tree& child : tree.children) shape.add(child, with_values);
}

Shape& Shape::at(std::string_view path) {
  const std::size_t slash = path.find('/');
  Shape& child = children[std::string{path.substr(0, slash)}];
  return slash == std::string_view::npos ? child : child.at(path.substr(slash + 1));
}

std::vector<Diagnostic> lint_rule(const Rule& rule, const Shape& trees) {
  return Linter{rule, trees}.run();
}

}  // namespace notspot
