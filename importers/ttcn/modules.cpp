#include "importers/ttcn/modules.h"

#include <fmt/core.h>

#include <algorithm>
#include <deque>
#include <map>
#include <set>

#include "base/text/text.h"
#include "importers/ttcn/statements.h"

namespace notspot {
namespace ttcn {
namespace {

constexpr int deepest_call = 12;
constexpr std::size_t most_nodes_in_all = 10'000'000;

struct Behaviour {
  std::string module;
  std::string name;
  std::vector<Syntax> parts;
  Tree body;

  std::string_view keyword() const { return parts.front().token(); }
};

std::size_t count_nodes(const Tree& tree) {
  std::size_t count = 1;
  for (const Tree& child : tree.children) count += count_nodes(child);
  return count;
}

class Library {
 public:
  explicit Library(const std::vector<Source>& sources) {
    for (const Source& source : sources) {
      const std::vector<Node>& nodes = files_.emplace_back(parse(source));
      for (std::size_t i = 0; i < nodes.size(); i += nodes[i].size)
        if (nodes[i].kind == Kind::module) add_module({source, nodes[i]});
    }
    for (Behaviour& behaviour : behaviours_)
      add_statements(behaviour.body, behaviour.parts.back(),
                     [&](const std::string& name) { return label_of(name, behaviour.module); });
  }

  const std::deque<Behaviour>& behaviours() const { return behaviours_; }
  bool creates_components() const { return creates_components_; }

  // A module's own definition comes first, and then that of the one other module that has it.
  const Behaviour* find(const std::string& name, const std::string& module) const {
    for (const std::string& key : {fmt::format("{}.{}", module, name), name})
      if (const auto found = by_name_.find(key); found != by_name_.end()) return found->second;
    return nullptr;
  }

 private:
  void add_module(const Syntax& module) {
    const std::vector<Syntax> parts = module.children();
    const std::string name{parts[1].token()};
    if (const auto [earlier, fresh] = modules_.emplace(name, module.where()); !fresh)
      throw InputError{parts[1].where(), fmt::format("the module {} is given twice", name),
                       "the other is in " + earlier->second.file};
    add_definitions(name, parts.back());
  }

  void add_definitions(const std::string& module, const Syntax& syntax) {
    const std::vector<Syntax> parts = syntax.children();
    for (std::size_t i = 0; i < parts.size(); ++i) {
      if (parts[i].kind() == Kind::behaviour) add_behaviour(module, parts[i]);
      if (parts[i].token() == "create") creates_components_ = true;
      if (parts[i].token() == "timer") add_timers(parts, i + 1);
      if (parts[i].token().empty()) add_definitions(module, parts[i]);
    }
  }

  // Of a component, a declaration or a parameter. `T.start` alone does not say what T is.
  void add_timers(const std::vector<Syntax>& parts, std::size_t first) {
    const bool in_parameters = parts.front().token() == "(";
    for (std::size_t i = first; i < parts.size() && parts[i].token() != ";"; ++i) {
      if (i > first && (in_parameters || parts[i - 1].token() != ",")) continue;
      timers_.emplace((parts[i].kind() == Kind::chain ? parts[i].children()[0] : parts[i]).token());
    }
  }

  void add_behaviour(const std::string& module, const Syntax& syntax) {
    std::vector<Syntax> parts = syntax.children();
    const Syntax name = *(std::ranges::find(parts, Kind::parentheses, &Syntax::kind) - 1);
    const Behaviour& added =
        behaviours_.emplace_back(Behaviour{module, name.text(), std::move(parts)});
    const auto [earlier, fresh] = by_name_.emplace(module + "." + added.name, &added);
    if (!fresh && added.keyword() == "testcase")
      throw InputError{
          name.where(), fmt::format("{} is defined twice", added.name),
          fmt::format("the first is on line {}", earlier->second->parts[0].where().line)};
    if (added.keyword() == "testcase") return;
    if (const auto [other, only] = by_name_.emplace(added.name, &added); !only)
      other->second = nullptr;
  }

  std::string_view label_of(const std::string& name, const std::string& module) const {
    const Behaviour* behaviour = find(name, module);
    if (!behaviour) return timers_.contains(name) ? "timer" : "";
    return behaviour->keyword() == "altstep" ? "alt-step" : "function";
  }

  std::deque<std::vector<Node>> files_;
  std::map<std::string, Location> modules_;
  std::deque<Behaviour> behaviours_;
  std::map<std::string, const Behaviour*> by_name_;  // Null where a bare name is ambiguous.
  std::set<std::string, std::less<>> timers_;
  bool creates_components_ = false;
};

// Copies a body, with the bodies of what it calls in their places.
class Expansion {
 public:
  Expansion(const Library& library, int depth) : library_{library}, depth_{depth} {}

  void add(Tree& to, const Behaviour& behaviour) {
    calls_.push_back(&behaviour);
    copy(to, behaviour.body, behaviour);
    calls_.pop_back();
  }

  bool too_large() const { return depth_ > 0 && (nodes_ > testcase_node_limit || too_deep_); }
  bool complete() const { return complete_; }

 private:
  void copy(Tree& to, const Tree& from, const Behaviour& within) {
    too_deep_ |= ++level_ > 3 * depth_limit;
    for (const Tree& child : from.children) {
      if (too_large()) break;
      ++nodes_;
      Tree& node = to.add(child.label, child.text);
      copy(node, child, within);
      if (child.label != "function" && child.label != "alt-step") continue;
      const Behaviour* callee = library_.find(child.children.front().text, within.module);
      if (!callee) continue;
      if (std::ranges::count(calls_, callee) > 0) {
        node.add("omitted", "recursive");
      } else if (std::ssize(calls_) > depth_) {
        node.add("omitted", "too large");
        complete_ = false;
      } else {
        add(node, *callee);
      }
    }
    --level_;
  }

  const Library& library_;
  int depth_;
  std::vector<const Behaviour*> calls_;
  std::size_t nodes_ = 0;
  std::size_t level_ = 0;
  bool too_deep_ = false;
  bool complete_ = true;
};

Tree heading_of(const Behaviour& testcase, const std::string& id) {
  Tree tree{"tc"};
  tree.add("id", id);
  tree.add("module", testcase.module);
  const std::vector<Syntax>& parts = testcase.parts;
  const auto parameters = std::ranges::find(parts, Kind::parentheses, &Syntax::kind);
  for (std::string& parameter : items_in(*parameters)) tree.add("parameter", std::move(parameter));
  if (const auto on = std::ranges::find(parts, "on", &Syntax::token); on != parts.end()) {
    const auto end = std::ranges::find(on, parts.end() - 1, "system", &Syntax::token);
    if (end > on + 1) tree.add("component", (on + 1)->text_through(*(end - 1)));
  }
  return tree;
}

// Returns whether every call was looked into.
bool add_body(Tree& tree, const Library& library, const Behaviour& testcase) {
  const Tree heading = tree;
  for (int depth = deepest_call;; --depth) {
    Expansion expansion{library, depth};
    expansion.add(tree, testcase);
    if (!expansion.too_large()) return expansion.complete();
    tree = heading;
  }
}

}  // namespace
}  // namespace ttcn

bool is_ttcn3(const Source& source) {
  const std::filesystem::path extension = std::filesystem::path{source.file()}.extension();
  // A file that is named so and begins wrongly is best told where.
  return extension == ".ttcn" || extension == ".ttcn3" || ttcn::begins_a_module(source);
}

Ttcn3Modules read_ttcn3_modules(const std::vector<Source>& sources) {
  const ttcn::Library library{sources};
  std::map<std::string, int> namesakes;
  for (const ttcn::Behaviour& behaviour : library.behaviours())
    if (behaviour.keyword() == "testcase") ++namesakes[behaviour.name];

  Ttcn3Modules modules{.creates_components = library.creates_components()};
  std::vector<std::string> abridged_ids;
  std::size_t nodes = 0;
  for (const ttcn::Behaviour& behaviour : library.behaviours()) {
    if (behaviour.keyword() != "testcase") continue;
    const std::string id =
        (namesakes[behaviour.name] > 1 ? behaviour.module + "." : "") + behaviour.name;
    Tree tree = ttcn::heading_of(behaviour, id);
    if (!ttcn::add_body(tree, library, behaviour)) abridged_ids.push_back(id);
    modules.places.push_back(behaviour.parts.front().where());
    nodes += ttcn::count_nodes(tree);
    if (nodes > ttcn::most_nodes_in_all)
      throw InputError{
          modules.places.back(),
          fmt::format("the trees are over the limit of {} nodes", ttcn::most_nodes_in_all),
          "give fewer modules at a time"};
    modules.testcases.push_back({id, behaviour.module, behaviour.name, std::move(tree)});
  }
  if (!abridged_ids.empty())
    modules.warnings.push_back(
        {{sources.front().file()},
         fmt::format("the deepest calls of {} are not looked into: {}",
                     counted(abridged_ids.size(), "testcase"), abridged(abridged_ids, 3)),
         fmt::format(
             "a tree has at most {} nodes and {} levels of calls; such a call has <omitted>",
             testcase_node_limit, ttcn::deepest_call)});
  return modules;
}

}  // namespace notspot
