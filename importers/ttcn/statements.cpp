#include "importers/ttcn/statements.h"

#include <algorithm>
#include <optional>
#include <span>

#include "base/text/units.h"

namespace notspot::ttcn {
namespace {

using Parts = std::span<const Syntax>;

bool is_any(std::string_view word, std::initializer_list<std::string_view> words) {
  return std::ranges::find(words, word) != words.end();
}

std::string text_of(Parts parts) {
  return parts.empty() ? "" : parts.front().text_through(parts.back());
}

std::string text_inside(const Syntax& bracket) {
  const std::vector<Syntax> parts = bracket.children();
  return text_of(Parts{parts}.subspan(1, parts.size() - 2));
}

// `target.verb(arguments) rest`, or `verb(arguments) rest`.
struct Operation {
  Parts target;
  std::string verb;
  std::optional<Syntax> arguments;
  Parts rest;
};

// The last word of the chain's first operand is the verb.
Operation operation_in(Parts chain) {
  std::size_t verb = 0;
  if (is_any(chain[0].token(), {"any", "all"})) verb = chain[1].token() == "from" ? 2 : 1;
  std::size_t next = verb + 1;
  for (; next < chain.size(); ++next) {
    if (chain[next].token() == "." && next + 1 < chain.size() &&
        chain[next + 1].kind() == Kind::word)
      verb = ++next;
    else if (chain[next].kind() < Kind::parentheses)
      break;
  }
  Operation operation{.verb = std::string{chain[verb].token()}};
  if (verb > 0) operation.target = chain.first(verb - 1);
  next = verb + 1;
  if (next < chain.size() && chain[next].kind() == Kind::parentheses)
    operation.arguments = chain[next++];
  operation.rest = chain.subspan(next);
  return operation;
}

class Translator {
 public:
  explicit Translator(const LabelOfName& label_of) : label_of_{label_of} {}

  void add_block_content(Tree& parent, const Syntax& block) {
    for (const Syntax& part : block.children()) {
      if (part.kind() == Kind::branch) add_branch(parent.add("block"), part.children());
      if (part.kind() == Kind::block) add_block_content(parent.add("statement").add("block"), part);
      if (part.kind() == Kind::compound) add_compound(parent.add("statement"), part.children());
      if (part.kind() == Kind::declaration) add_declaration(parent.add("statement"), part);
      if (part.kind() == Kind::simple) add_simple(parent.add("statement"), part);
    }
  }

 private:
  void add_branch(Tree& block, const std::vector<Syntax>& parts) {
    if (const std::string guard = text_inside(parts[0]); !guard.empty())
      block.add("condition", guard);
    for (const Syntax& part : parts) {
      if (part.kind() == Kind::block) add_block_content(block, part);
      if (part.kind() != Kind::chain) continue;
      Tree& operand = block.add("operand");
      add_chain(operand, part, "alt-step");
      const std::vector<Tree>& fields = operand.children.front().children;
      if (!fields.empty() && fields.front().label == "port")
        operand.children.insert(operand.children.begin(), Tree{fields.front()});
    }
  }

  void add_compound(Tree& statement, const std::vector<Syntax>& parts) {
    std::string label{parts[0].token()};
    if (label == "do") label = "do-while";
    if (label.starts_with('@')) label.erase(0, 1);
    Tree node{label};
    for (std::size_t i = 1; i < parts.size(); ++i) {
      const Syntax& part = parts[i];
      if (part.kind() == Kind::parentheses) {
        add_calls(statement, part.children());
        node.add("condition", label == "for" ? loop_condition(part) : text_inside(part));
        if (label == "for") node.add("text", text_inside(part));
      } else if (part.kind() == Kind::block) {
        add_block_content(is_any(label, {"alt", "interleave"}) ? node : node.add("block"), part);
      }
    }
    statement.children.push_back(std::move(node));
  }

  static std::string loop_condition(const Syntax& header) {
    const std::vector<Syntax> parts = header.children();
    const auto first = std::ranges::find(parts, ";", &Syntax::token);
    if (first == parts.end()) return text_inside(header);
    return text_of({first + 1, std::ranges::find(first + 1, parts.end(), ";", &Syntax::token)});
  }

  void add_declaration(Tree& statement, const Syntax& declaration) {
    const std::vector<Syntax> parts = declaration.children();
    const bool timer = parts[0].token() == "timer" || parts[1].token() == "timer";
    for (const Syntax& part : parts) {
      if (part.kind() != Kind::chain) continue;
      const std::vector<Syntax> chain = part.children();
      add_calls(statement, Parts{chain}.subspan(1));
      if (!timer) continue;
      Tree& node = statement.add("timer");
      node.add("name", chain[0].text());
      node.add("operation", "declare");
      const auto equals = std::ranges::find(chain, ":=", &Syntax::token);
      if (equals != chain.end()) node.add("duration", text_of({equals + 1, chain.end()}));
    }
    if (!timer) statement.add("text", declaration.text());
  }

  void add_simple(Tree& statement, const Syntax& simple) {
    const std::vector<Syntax> parts = simple.children();
    if (is_any(parts[0].token(), {"return", "raise", "label", "goto"})) {
      add_calls(statement, parts);
      statement.add(std::string{parts[0].token()}, parts.size() > 1 ? parts[1].text() : "");
      return;
    }
    add_chain(statement, *std::ranges::find(parts, Kind::chain, &Syntax::kind), "function");
    if (parts.back().kind() == Kind::block)
      add_block_content(statement.children.back(), parts.back());
  }

  // What the chain does is the last child, after the calls that it makes on the way.
  void add_chain(Tree& parent, const Syntax& chain, const std::string& label_of_unknown_call) {
    const std::vector<Syntax> parts = chain.children();
    if (std::ranges::count(parts, ":=", &Syntax::token) > 0) {
      add_calls(parent, parts);
      parent.add("text", chain.text());
      return;
    }
    const Operation operation = operation_in(parts);
    std::optional<Tree> node =
        operation.target.empty() ? plain_operation(operation) : operation_on_target(operation);
    if (!node && operation.arguments) {
      const std::string name =
          (operation.target.empty() ? "" : text_of(operation.target) + ".") + operation.verb;
      const std::string_view label = label_of_(name);
      node = call(label == "alt-step" ? label : label_of_unknown_call, name, *operation.arguments);
    }
    if (!node)
      throw InputError{chain.where(), "syntax error: '" + chain.text() + "' is no statement",
                       "is a keyword misspelt, or an operator or a bracket missing?"};
    if (node->label == "text") node->text = chain.text();
    parent.children.push_back(std::move(*node));
    if (operation.arguments) {
      Tree calls;
      add_calls(calls, operation.arguments->children());
      // In an operand the operation comes first, since its port is looked for there.
      const auto at = parent.label == "operand" ? parent.children.end() : parent.children.end() - 1;
      parent.children.insert(at, calls.children.begin(), calls.children.end());
    }
  }

  static std::optional<Tree> plain_operation(const Operation& operation) {
    const std::string& verb = operation.verb;
    const std::string arguments = operation.arguments ? text_inside(*operation.arguments) : "";
    if (is_any(verb, {"stop", "kill"})) return Tree{"stop"};
    if (is_any(verb, {"repeat", "break", "continue"})) return Tree{verb};
    if (verb == "action") return Tree{verb, arguments};
    if (verb == "setverdict" && !arguments.empty())
      return Tree{verb, items_in(*operation.arguments).front()};
    if (is_any(verb, {"activate", "deactivate"})) {
      Tree node{"default"};
      node.add("operation", verb);
      if (!arguments.empty()) node.add("text", arguments);
      return node;
    }
    if (is_any(verb, {"log", "map", "unmap", "connect", "disconnect", "@profiler"}))
      return Tree{"text"};
    return std::nullopt;
  }

  std::optional<Tree> operation_on_target(const Operation& operation) const {
    const std::string& verb = operation.verb;
    const std::string target = text_of(operation.target);
    const std::string arguments = operation.arguments ? text_inside(*operation.arguments) : "";
    if (is_any(verb, {"send", "receive", "trigger", "check", "call", "getcall", "reply", "getreply",
                      "raise", "catch"})) {
      Tree node{verb == "trigger" ? "receive" : verb};
      node.add("port", target);
      if (!arguments.empty()) node.add("message", arguments);
      if (!operation.rest.empty()) node.add("text", text_of(operation.rest));
      return node;
    }
    if (verb == "stop" && is_any(target, {"self", "mtc", "testcase", "all component"}))
      return Tree{"stop", target};
    if (verb == "timeout" || (is_any(verb, {"start", "stop"}) && is_timer(target)) ||
        (verb == "start" && parse_number(arguments))) {
      Tree node{"timer"};
      node.add("name", target);
      node.add("operation", verb);
      if (!arguments.empty()) node.add("duration", arguments);
      return node;
    }
    if (verb == "create") return Tree{"create", target};
    if (is_any(verb, {"start", "stop", "done", "kill", "killed", "halt", "clear"}))
      return Tree{"text"};
    return std::nullopt;
  }

  bool is_timer(const std::string& target) const {
    return target == "all timer" || label_of_(target.substr(0, target.find('['))) == "timer";
  }

  static Tree call(std::string_view label, const std::string& name, const Syntax& arguments) {
    Tree node{std::string{label}};
    node.add("name", name);
    for (std::string& argument : items_in(arguments)) node.add("argument", std::move(argument));
    return node;
  }

  // Within an expression, a template with parameters looks like a call. So only what is defined
  // as a function or an altstep counts.
  void add_calls(Tree& parent, Parts parts) {
    for (std::size_t i = 0; i < parts.size(); ++i) {
      const bool selected = i >= 2 && parts[i - 1].token() == ".";
      if (selected && parts[i].token() == "create") parent.add("create", parts[i - 2].text());
      if (parts[i].kind() == Kind::chain || parts[i].kind() >= Kind::parentheses)
        add_calls(parent, parts[i].children());
      if (i == 0 || parts[i].kind() != Kind::parentheses || parts[i - 1].kind() != Kind::word)
        continue;
      const bool qualified = i >= 3 && parts[i - 2].token() == ".";
      const std::string name = parts[qualified ? i - 3 : i - 1].text_through(parts[i - 1]);
      if (name == "activate")
        parent.children.push_back(*plain_operation({.verb = name, .arguments = parts[i]}));
      else if (const std::string_view label = label_of_(name); !label.empty() && label != "timer")
        parent.children.push_back(call(label, name, parts[i]));
    }
  }

  const LabelOfName& label_of_;
};

}  // namespace

void add_statements(Tree& parent, const Syntax& block, const LabelOfName& label_of) {
  Translator{label_of}.add_block_content(parent, block);
}

std::vector<std::string> items_in(const Syntax& bracket) {
  const std::vector<Syntax> parts = bracket.children();
  std::vector<std::string> items;
  if (parts.size() == 2) return items;
  for (auto first = parts.begin() + 1, end = first; end != parts.end(); ++end) {
    if (end->token() != "," && end + 1 != parts.end()) continue;
    items.push_back(text_of({first, end}));
    first = end + 1;
  }
  return items;
}

}  // namespace notspot::ttcn
