#include <fmt/core.h>

#include <catch2/catch.hpp>

#include "base/random.h"
#include "importers/ttcn/modules.h"

namespace notspot::testing {
namespace {

// label=text, or label(children).
std::string outline(const Tree& tree) {
  if (tree.children.empty()) return tree.label + (tree.text.empty() ? "" : "=" + tree.text);
  std::string inner;
  for (const Tree& child : tree.children) inner += (inner.empty() ? "" : " ") + outline(child);
  return tree.label + "(" + inner + ")";
}

Ttcn3Modules modules_in(const std::string& text) { return read_ttcn3_modules({{"m.ttcn", text}}); }

// Of the testcase's first statement.
std::string statement_outline(const std::string& body, const std::string& definitions = {}) {
  const Ttcn3Modules modules =
      modules_in("module M { " + definitions + " testcase t() runs on C { " + body + " } }");
  return outline(modules.testcases.at(0).tree.children.at(3));
}

TEST_CASE("a TTCN-3 statement becomes a tree") {
  const auto [body, tree] = GENERATE(table<std::string, std::string>({
      {"p.send(m(1, /* why */ 2)) to a", "send(port=p message=m(1, 2) text=to a)"},
      {"p[1].receive", "receive(port=p[1])"},
      {"any port.receive", "receive(port=any port)"},
      {"alt { [] p.receive(a) { repeat } [x > 1] T.timeout; [else] { stop } }",
       "alt(block(operand(port=p receive(port=p message=a)) statement(repeat)) "
       "block(condition=x > 1 operand(timer(name=T operation=timeout))) "
       "block(condition=else statement(stop)))"},
      {"interleave { [] p.receive {} }", "interleave(block(operand(port=p receive(port=p))))"},
      {"if (a) { return } else if (b) {} else { goto L }",
       "if(condition=a block(statement(return)) condition=b block block(statement(goto=L)))"},
      {"for (i := 0; i < 3; i := i + 1) {}",
       "for(condition=i < 3 text=i := 0; i < 3; i := i + 1 block)"},
      {"while (a) { label L }", "while(condition=a block(statement(label=L)))"},
      {"do {} while (a)", "do-while(block condition=a)"},
      {"p.call(s:{}, 1.0) { [] p.getreply {} }",
       "call(port=p message=s:{}, 1.0 block(operand(port=p getreply(port=p))))"},
      {"timer T := 2.0", "timer(name=T operation=declare duration=2.0)"},
      {"action(\"press\")", "action=\"press\""},
      {"activate(a())", "default(operation=activate text=a())"},
      {"var C c := C.create", "create=C text=var C c := C.create"},
      {"setverdict(fail, \"a, b\")", "setverdict=fail"},
      {"x := \"} testcase \"\" \\\" {\" y := 2", "text=x := \"} testcase \"\" \\\" {\""},
      {"var R r := {1, -} with { optional \"x\" }",
       "text=var R r := {1, -} with { optional \"x\" }"},
      {"a.universal charstring := b", "text=a.universal charstring := b"},
      {"elsewhere(1, f(2, 3))", "function(name=elsewhere argument=1 argument=f(2, 3))"},
  }));
  CHECK(statement_outline(body) == "statement(" + tree + ")");
}

TEST_CASE("TTCN-3 calls are looked into, though not for ever") {
  CHECK(statement_outline("x := f(1)", "function f(integer i) return integer { f(2) }") ==
        "statement(function(name=f argument=1 statement(function(name=f argument=2 "
        "omitted=recursive))) text=x := f(1))");
  CHECK(statement_outline("alt { [] a() }", "altstep a() runs on C { [] p.receive {} }") ==
        "statement(alt(block(operand(alt-step(name=a block(operand(port=p receive(port=p))))))))");

  // Written out, this would be 2^40 calls.
  std::string doubling = "module M { testcase t() { f0() } function f40() {}";
  for (int i = 0; i < 40; ++i) {
    doubling += fmt::format(" function f{0}() {{ f{1}(); f{1}(); }}", i, i + 1);
  }
  const Ttcn3Modules modules = modules_in(doubling + " }");
  REQUIRE(modules.warnings.size() == 1);
  CHECK_THAT(outline(modules.testcases[0].tree), Catch::Contains("omitted=too large"));
}

TEST_CASE("TTCN-3 testcases are found in groups and across files, and not in comments") {
  const Ttcn3Modules modules = read_ttcn3_modules(
      {{"a.ttcn",
        "module A { import from B all; // testcase no() {}\n"
        "group g { group h { private testcase t() { B.f() } } } testcase u() {}\n"
        "control { execute(t()) } } with { extension \"testcase x() {}\" }"},
       {"b.ttcn", "module B { function f() { stop } /* testcase no() {} */ testcase t() {} }"}});
  REQUIRE(modules.testcases.size() == 3);
  CHECK(outline(modules.testcases[0].tree) ==
        "tc(id=A.t module=A statement(function(name=B.f statement(stop))))");
  CHECK(modules.testcases[1].id == "u");
  CHECK(modules.testcases[2].id == "B.t");
}

TEST_CASE("a TTCN-3 syntax error has its line") {
  const auto [body, line] = GENERATE(table<std::string, int>({
      {"p.send(a;", 3},
      {"p.send(a));", 3},
      {"if a { }", 3},
      {"alt { p.receive {} }", 3},
      {"x := ;", 3},
      {"sned p;", 3},
      {"if (a ==) {}", 3},
      {"f(a,, b);", 3},
      {"} type component C {} testcse v() runs on C {", 3},
      {"log(\"open);", 3},
      {"/* open", 3},
      {"x := 1 $ 2;", 3},
      {"if (a) {", 5},
  }));
  CAPTURE(body);
  try {
    modules_in("module M {\ntestcase t() {\n" + body + "\n}\ntestcase u() {}\n}\n");
    FAIL("it was accepted");
  } catch (const InputError& error) {
    CHECK(error.diagnostic().where.line == line);
    CHECK_THAT(error.diagnostic().message, Catch::StartsWith("syntax error"));
  }
}

TEST_CASE("TTCN-3 that is nested too deeply is refused") {
  const std::string deep(100'000, GENERATE('(', '{'));
  CHECK_THROWS_WITH(modules_in("module M { testcase t() { " + deep), Catch::Contains("nested"));
}

TEST_CASE("damaged TTCN-3 is read or refused, and nothing else") {
  const std::vector<std::string> tokens{
      "any", "all", "from", "port", ".",  "p",   "send",   "timeout",    "(",        ")",
      "()",  "[]",  "{}",   "{",    "}",  "alt", "if",     "timer",      "var",      ":=",
      "-",   ";",   ",",    "1",    "->", "for", "return", "setverdict", "activate", "create"};
  Random random{1};
  int read = 0;
  for (int round = 0; round < 3000; ++round) {
    std::vector<std::string> body = tokens;
    random.shuffle(body);
    std::string text = "module M { testcase t() { ";
    for (int i = 0; i <= round % 5; ++i) text += body[i] + " ";
    try {
      const Ttcn3Modules modules = modules_in(text + "} }");
      CHECK(modules.testcases.size() == 1);
      ++read;
    } catch (const InputError& error) {
      CHECK(error.diagnostic().where.line == 1);
    }
  }
  CHECK(read > 0);
}

}  // namespace
}  // namespace notspot::testing
