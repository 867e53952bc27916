"""Holds 'notspot select' against BaseX: random rules, each also written as XQuery, on random trees.

Each maker below gives a rule's text with its translation. Needs the package basex.
"""

import json
import random
import tempfile
from pathlib import Path

from rule_tools import built, output_of, parser_for

Both = tuple[str, str]

VALUES = ["1", "1.0", "01", "9", "10", " 10 ", "-1", "-1.5", "0", ".5", "1a", "a", "b", "", "1e1"]
SIGNS = {"<": "lt", "<=": "le", "=": "eq", "!=": "ne", ">=": "ge", ">": "gt"}
TAILS = ["", *"/a /a /a /b /a[1] /a[2] /a/a //a /* /*[last] //a[last-1]".split()]

PROLOG = """
declare function local:values($nodes) { $nodes[not(*)] ! normalize-space() };
declare function local:is-number($text) { $text castable as xs:decimal };
declare function local:numbers($texts) { $texts[local:is-number(.)] ! xs:decimal(.) };
declare function local:holds($a, $b, $order) {
  if (local:is-number($a) and local:is-number($b)) then $order(xs:decimal($a), xs:decimal($b))
  else $a instance of xs:string and $b instance of xs:string and $order($a, $b)
};
declare function local:some($left, $right, $order) {
  some $a in $left, $b in $right satisfies local:holds($a, $b, $order)
};
"""


class Maker:
    """In XQuery the judged tree is $t, and each tree is a document, so paths start above it."""

    def __init__(self, seed: int) -> None:
        self.random = random.Random(seed)

    def tree(self, label: str, head: str) -> str:
        children = ""
        for _ in range(self.random.randrange(5)):
            name, text = self.random.choice("aab"), self.random.choice(VALUES)
            inner = f"<a>{text}</a>" if self.random.random() < 0.15 else text
            children += f"<{name}>{inner}</{name}>"
        return f"<{label}>{head}{children}</{label}>"

    def rule(self, gathers: int, depth: int) -> Both:
        form = self.random.choice(["", "", "not", "and", "or", "=>"]) if depth else ""
        if not form:
            return self.condition(gathers)
        a, qa = self.rule(gathers, depth - 1)
        if form == "not":
            return f"not {a}", f"not({qa})"
        b, qb = self.rule(gathers, depth - 1)
        query = f"not({qa}) or {qb}" if form == "=>" else f"{qa} {form} {qb}"
        return f"({a} {form} {b})", f"({query})"

    def condition(self, gathers: int) -> Both:
        draw = self.random.random()
        if draw < 0.15:
            text, nodes = self.reference(gathers)
            # In braces, a bare log[last] singles that record out; a star keeps it an ordinary test.
            if text.endswith("]"):
                return text + "/*", f"exists(({nodes})/*)"
            return text, f"exists({nodes})"
        sign = self.random.choice(list(SIGNS))
        if draw < 0.25 and gathers:
            (own, own_nodes), (seen, seen_nodes) = self.own_path(), self.gathered(gathers)
            number = self.random.randrange(3)
            known = f"local:some(., local:values({seen_nodes}), function($a, $b) {{ $a eq $b }})"
            query = f"(count(local:values({own_nodes})[not({known})]) {SIGNS[sign]} {number})"
            return f"count({own} except {seen}) {sign} {number}", query
        reference = self.own_path() if draw < 0.75 else self.reference(gathers)
        left, left_values = self.operand(reference)
        if self.random.random() < 0.3:
            right = right_values = f'"{self.random.choice(VALUES).strip()}"'
        else:
            right, right_values = self.operand(self.reference(gathers))
        order = f"function($a, $b) {{ $a {SIGNS[sign]} $b }}"
        return f"{left} {sign} {right}", f"local:some({left_values}, {right_values}, {order})"

    def operand(self, reference: Both) -> Both:
        text, nodes = reference
        function = self.random.choice(["", "", "", "", "count", "min", "max"])
        if not function:
            return text, f"local:values({nodes})"
        inner = nodes if function == "count" else f"local:numbers(local:values({nodes}))"
        return f"{function}({text})", f"{function}({inner})"

    def path(self, roots: list[str]) -> Both:
        text = self.random.choice(roots) + self.random.choice(TAILS)
        return text, ("" if text.startswith("//") else "/") + text.replace("last", "last()")

    def own_path(self) -> Both:
        text, steps = self.path(["tc", "tc", "*", "*", "log", "//a"])
        return text, "$t" + steps

    def reference(self, gathers: int) -> Both:
        return self.gathered(gathers) if gathers and self.random.random() < 0.7 else self.own_path()

    def gathered(self, gathers: int) -> Both:
        rule, query = self.rule(gathers - 1, 1)
        if self.random.random() < 0.7:
            text, steps = self.path(["log", "log", "tc", "*", "//a"])
            return f"{{{rule}}}:{text}", f"(for $t in $all where {query} return $t{steps})"
        back = self.random.randrange(3)
        text, steps = self.path(["log"])
        text = text.replace("log", f"log[last-{back}]" if back else "log[last]")
        if self.random.random() < 0.5:
            return text, f"$records[last() - {back}]{steps}"
        satisfying = f"(for $t in $records where {query} return $t)"
        return f"{{{rule}}}:{text}", f"{satisfying}[last() - {back}]{steps}"


def main() -> None:
    parser = parser_for(__doc__)
    parser.add_argument("--rules", type=int, default=500)
    options = parser.parse_args()
    notspot = built(options.build, "notspot")
    rules, queries, ours = [], [], []
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        for seed in range(options.rules):
            maker = Maker(seed)
            tests, log = folder / f"tests{seed}.xml", folder / f"log{seed}.xml"
            trials = [maker.tree("tc", f"<id>T{i}</id>") for i in range(6)]
            records = [maker.tree("log", "") for _ in range(maker.random.randrange(6))]
            tests.write_text(f"<tests>{''.join(trials)}</tests>")
            log.write_text(f"<records>{''.join(records)}</records>")
            rule, query = maker.rule(2, 2)
            rules.append(rule)
            said = output_of(notspot, "select", rule, "--tests", tests, "--log", log, "--json")
            ours.append(json.loads(said)["eligible"])
            queries.append(
                f"let $trials := doc('{tests}')/*/* ! document {{ . }}"
                f" let $records := doc('{log}')/*/* ! document {{ . }}"
                " let $all := ($trials, $records)"
                f" return string-join(('=', for $t in $trials where {query} return $t/tc/id), ' ')"
            )
        (folder / "all.xq").write_text(PROLOG + ",\n".join(f"({query})" for query in queries))
        theirs = [line.split()[1:] for line in output_of("basex", folder / "all.xq").splitlines()]

    differing = [seed for seed, (a, b) in enumerate(zip(ours, theirs, strict=True)) if a != b]
    for seed in differing[:10]:
        print(f"seed {seed}: {rules[seed]}\n  notspot {ours[seed]}\n  BaseX   {theirs[seed]}")
    telling = sum(0 < len(eligible) < 6 for eligible in theirs)
    print(f"{len(rules) - len(differing)} of {len(rules)} agree; {telling} select some but not all")
    raise SystemExit(1 if differing else 0)


if __name__ == "__main__":
    main()
