"""Holds installed headers to the promise that programs written against the release keep building.

Usage: promise.py RELEASED_SOURCE INSTALLED_HEADERS

Clang lists the public declarations of each released header. Each becomes a use of it: a call, an
initialiser, an override. To save minutes, those are compiled in one unit. That each path still
leads to its own names is read from the includes.
"""

import json
import re
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import Any, Iterator

ROOT = Path(__file__).resolve().parents[2]
CLANG = ["clang++", "-std=c++20", "-w", "-fno-caret-diagnostics"]
Node = dict[str, Any]

PRELUDE = """
#include <type_traits>
#include <utility>
template <class T> T some();
template <class Now, class Then>
constexpr bool serves = std::is_void_v<Then> || std::is_same_v<Now, Then> || std::is_convertible_v<Now, Then>;
"""


def type_of(node: Node) -> str:
    return str(node["type"]["qualType"])


def parameters_of(function: Node) -> list[Node]:
    return [child for child in function.get("inner", []) if child["kind"] == "ParmVarDecl"]


def around_parameters(function: Node) -> tuple[str, str]:
    """The result, and what follows the parameters, such as `const`."""
    text, depth = type_of(function), 0
    for at, sign in enumerate(text):
        depth += (sign == "<") - (sign == ">")
        if sign == "(" and depth == 0:
            return text[:at], text[text.rindex(")") + 1:]
    raise ValueError(text)


def arguments_for(nodes: list[Node]) -> str:
    return ", ".join(f"some<{type_of(node)}>()" for node in nodes)


def gives(expression: str, result: str) -> str:
    return f"static_assert(serves<decltype(({expression})), {result}>);"


def calls_of(function: Node, callee: str, result: str) -> Iterator[str]:
    """With all of its arguments, and without those that have defaults."""
    parameters = parameters_of(function)
    for given in {arguments_for(parameters), arguments_for([p for p in parameters if "init" not in p])}:
        yield gives(f"{callee}({given})", result)


def public_members(record: Node) -> Iterator[Node]:
    public = record["tagUsed"] != "class"
    for member in record.get("inner", []):
        if member["kind"] == "AccessSpecDecl":
            public = member["access"] == "public"
        elif public and not member.get("isImplicit") and not member.get("explicitlyDeleted"):
            yield member


def subclass_of(record: Node, name: str) -> Iterator[str]:
    """One that overrides all that was virtual must not be abstract now."""
    virtuals = [m for m in record.get("inner", []) if m["kind"] == "CXXMethodDecl" and m.get("virtual")]
    if not virtuals:
        return
    subclass = "Subclass" + record["id"]
    yield f"struct {subclass} : {name} {{"
    for method in virtuals:
        result, qualifiers = around_parameters(method)
        types = ", ".join(map(type_of, parameters_of(method)))
        yield f"{result} {method['name']}({types}) {qualifiers} override;"
    yield f"}}; static_assert(!std::is_abstract_v<{subclass}>);"


def uses_of_record(record: Node, name: str) -> Iterator[str]:
    members, traits = list(public_members(record)), record["definitionData"]
    yield f"static_assert(sizeof({name}) > 0);"
    if traits.get("isAggregate") and "bases" not in record:
        yield gives(f"{name}{{{arguments_for([m for m in members if m['kind'] == 'FieldDecl'])}}}", name)
    yield from subclass_of(record, name)
    for member in members:
        if member["kind"] == "FieldDecl":
            yield gives(f"some<{name}&>().{member['name']}", f"std::add_lvalue_reference_t<{type_of(member)}>")
        elif member["kind"] == "CXXConstructorDecl" and not traits.get("isAbstract"):
            yield from calls_of(member, name, name)
        elif member["kind"] == "CXXMethodDecl" and not member.get("explicitlyDefaulted"):
            result, qualifiers = around_parameters(member)
            owner = f"some<{name} {qualifiers if '&' in qualifiers else 'const&' * ('const' in qualifiers) or '&'}>()"
            yield from calls_of(member, f"{owner}.{member['name']}", result)
        else:
            yield from uses_of(member, name)


def uses_of(node: Node, scope: str) -> Iterator[str]:
    kind, name = node["kind"], f"{scope}::{node.get('name')}"
    if node.get("isImplicit"):
        return
    if kind == "NamespaceDecl":
        yield f"namespace {node['name']} {{"
        for child in node.get("inner", []):
            if "parentDeclContextId" not in child:
                yield from uses_of(child, name)
        yield "}"
    elif kind == "CXXRecordDecl" and node.get("completeDefinition"):
        # A subclass knows its nested names.
        final = any(child["kind"] == "FinalAttr" for child in node.get("inner", []))
        yield f"struct Within{node['id']} {'' if final else ': ' + name} {{"
        yield from uses_of_record(node, name)
        yield "};"
    elif kind == "FunctionDecl":
        yield from calls_of(node, name, around_parameters(node)[0])
    elif kind == "VarDecl":
        yield gives(name, f"std::add_lvalue_reference_t<{type_of(node)}>")
    elif kind == "TypeAliasDecl":
        yield f"using Alias{node['id']} = {name};"
    elif kind == "EnumDecl":
        yield from (gives(f"{name}::{constant['name']}", name) for constant in node.get("inner", [])
                    if constant["kind"] == "EnumConstantDecl")
    elif kind in ("FunctionTemplateDecl", "ClassTemplateDecl", "VarTemplateDecl", "TypeAliasTemplateDecl"):
        if scope.islower():  # A namespace.
            yield f"namespace uses {{ using {name}; }}"


def compiled(lines: list[str], headers: Path, flags: list[str]) -> tuple[str, list[str]]:
    """What clang prints, and its errors."""
    run = subprocess.run([*CLANG, *flags, "-I.", "-ferror-limit=0", "-fsyntax-only", "-xc++", "-"], cwd=headers,
                         input="\n".join(lines), capture_output=True, text=True, check=False)
    found = re.findall(r"^<stdin>:(\d+):\d+: (?:fatal )?error: (.*)", run.stderr, re.M)
    errors = [f"{error}\n  in: {lines[int(line) - 1]}" for line, error in found] or [run.stderr]
    return run.stdout, errors if run.returncode else []


def includes_of(paths: list[str]) -> list[str]:
    # The grammar's unqualified names must be looked up before other headers hide them.
    return [f'#include "{path}"' for path in sorted(paths, key=lambda path: not path.endswith("/grammar.h"))]


def namespaces_by_header(headers: Path, paths: list[str], flags: list[str]) -> dict[str, list[Node]]:
    dump, errors = compiled(includes_of(paths), headers,
                            [*flags, "-Xclang", "-ast-dump=json", "-Xclang", "-ast-dump-filter=notspot"])
    if errors:
        sys.exit("\n".join(errors))
    blocks: dict[str, list[Node]] = {}
    for text in f"\n{dump}".split("\n{\n")[1:]:
        if (block := json.loads("{" + text))["kind"] == "NamespaceDecl":
            blocks.setdefault(str(Path(block["loc"]["file"])), []).append(block)
    return blocks


def names_in(blocks: list[Node]) -> set[str]:
    """Without those that are only announced, as in `struct Scenario;`."""
    return {node["name"] for block in blocks for node in block.get("inner", [])
            if "name" in node and not node.get("isImplicit")
            and (node["kind"] != "CXXRecordDecl" or node.get("completeDefinition"))}


def included_by(header: Path, opener: str) -> list[str]:
    return re.findall(rf'^#include {opener}([^">]+)', header.read_text(), re.M)


def reached_from(paths: list[str], headers: Path) -> set[str]:
    reached: set[str] = set()
    waiting = list(paths)
    while waiting:
        if (path := waiting.pop()) not in reached:
            reached.add(path)
            waiting += included_by(headers / path, '"')
    return reached


def needless_headers(installed: Path, promised: list[str]) -> set[str]:
    """Those that were not released, that the manual does not offer, and that none of these needs."""
    headers = {str(file.relative_to(installed)) for file in installed.rglob("*.h")}
    manual = "".join(page.read_text() for page in (ROOT / "docs").rglob("*.md"))
    offered = [path for path in headers if re.search(f'[`"<]{path}', manual)]
    return headers - reached_from(promised + offered, installed)


def main() -> int:
    released, installed = (Path(argument).resolve() for argument in sys.argv[1:])
    parts = re.findall(r"NOTSPOT_PARTS (.*)\)", (released / "cmake/parts.cmake").read_text())[0].split()
    paths = sorted(str(file.relative_to(released)) for part in parts for file in (released / part).rglob("*.h"))
    with tempfile.TemporaryDirectory() as work:
        # Others' headers take nearly all of the time, so they are compiled once.
        others = sorted({name for path in paths for name in included_by(released / path, "<")})
        prelude = Path(work, "prelude.h")
        prelude.write_text("".join(f"#include <{name}>\n" for name in others) + PRELUDE)
        subprocess.run([*CLANG, "-xc++-header", prelude, "-o", f"{prelude}.pch"],
                       check=True)
        flags = ["-include-pch", f"{prelude}.pch"]
        then, now = (namespaces_by_header(headers, paths, flags) for headers in (released, installed))
        uses = [use for blocks in then.values() for block in blocks for use in uses_of(block, "")]
        problems = compiled(includes_of(paths) + uses, installed, flags)[1]
        for path in paths:
            reached = reached_from([path], installed)
            names = names_in([block for header in reached for block in now.get(header, [])])
            problems += [f"{path} no longer leads to {name}" for name in sorted(names_in(then.get(path, [])) - names)]
            # No build of ours includes a wrapper, so none shows that it stands alone.
            if f"compat/{path}" in reached:
                problems += compiled(includes_of([path]), installed, flags)[1]
    problems += [f"{path} is installed, though nothing offers or needs it"
                 for path in sorted(needless_headers(installed, paths))]
    count = sum("static_assert" in use or "using" in use for use in uses)
    print("\n".join(problems) or f"{len(paths)} released headers compile, with {count} uses of their declarations.")
    return 1 if problems or not count else 0


if __name__ == "__main__":
    sys.exit(main())
