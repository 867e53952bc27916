"""The cost of choosing a trial: beside BaseX, and as a campaign grows. Needs the package basex."""

import random
import re
import tempfile
from pathlib import Path

from rule_tools import built, output_of, parser_for, print_table

TRIALS = 1_000
RECORDS = 10_000
NOT_RUN = "not (tc/id = {log}:log/name)"
QUERIES = {
    "general comparison": "count(//tc[not(id = //log/name)])",
    "text index": "count(for $t in /data/tests/tc let $id := $t/id/text()"
    " where empty(db:text('bench', $id)/parent::name) return $t)",
    "map": "let $run := map:merge(/data/records/log/name ! map:entry(string(), 0))"
    " return count(/data/tests/tc[not(map:contains($run, string(id)))])",
    "distinct values": "let $run := distinct-values(/data/records/log/name)"
    " return count(/data/tests/tc[not(id = $run)])",
}
# Once these have nothing left, a last rule goes on picking, and they are still judged each time.
RULES = {
    "not run yet": f"{{name: new, select: '{NOT_RUN}'}}",
    "the last run failed": "{name: near, select: 'log[last]/verdict = \"fail\" and"
    " tc/test = {tc/id = log[last]/name}:tc/test', pick: cheapest}",
    "cover-first": "cover-first",
    "coverage, hunt": "coverage, hunt",
}


def beside_basex(program: Path, folder: Path) -> None:
    draws = random.Random(1)
    tests = "".join(f"<tc><id>T{i}</id></tc>" for i in range(1, TRIALS + 1))
    log = "".join(
        f"<log><number>{number}</number><name>T{draws.randint(1, TRIALS * 9 // 10)}</name>"
        "<verdict>pass</verdict></log>"
        for number in range(1, RECORDS + 1)
    )
    tests, log = f"<tests>{tests}</tests>", f"<records>{log}</records>"
    for name, text in {"tests": tests, "log": log, "both": f"<data>{tests}{log}</data>"}.items():
        (folder / f"{name}.xml").write_text(text)

    engine = [program, "engine", NOT_RUN, folder / "tests.xml", folder / "log.xml", 1000]
    timings = [output_of(*engine).split() for _ in range(5)]
    seconds, eligible, _ = min(timings, key=lambda words: float(words[0]))
    rows = [["'not run yet'", "per choice", "against notspot"]]
    rows.append(["notspot", f"{float(seconds) * 1e6:.2f} µs", "1"])
    for name, query in QUERIES.items():
        # One process, so that the virtual machine is warm, and the best run of many.
        script = [f"CREATE DB bench {folder / 'both.xml'}", *[f"XQUERY {query}"] * 100]
        (folder / "script.bxs").write_text("\n".join(["SET MAINMEM true", *script]))
        said = output_of("basex", "-V", folder / "script.bxs")
        if not re.search(rf"^{eligible}$", said, re.MULTILINE):
            raise SystemExit(f"BaseX does not find {eligible} trials with the {name}")
        best = min(map(float, re.findall(r"Total Time: ([\d.]+) ms", said)))
        rows.append([f"BaseX, {name}", f"{best:.2f} ms", f"{best / 1e3 / float(seconds):,.0f}"])
    print_table(rows)


def campaign_seconds(program: Path, folder: Path, rules: str, trials: int, records: int) -> float:
    zones = [f"z{i}" for i in range(trials // 40)]
    scenario = folder / "scenario.yaml"
    scenario.write_text(
        f"rules: [{rules}, {{name: again, select: tc, pick: random}}]\n"
        "vary: {outage: [1s, 5s, 1min, 5min, 1h], drop: [silent, reset], fade: [none, 1s],"
        " power-on: [online, offline]}\n"
        "process:\n  start: s\n"
        f"  steps: {{s: {{}}, e: {{}}, {', '.join(z + ': {outage: 1}' for z in zones)}}}\n"
        f"  transitions: [{', '.join(f's -> {z} -> e' for z in zones)}]\n"
    )
    runs = [output_of(program, "campaign", scenario, records).split() for _ in range(3)]
    if runs[0][1:] != [str(trials), str(records)]:
        raise SystemExit(f"the campaign had {runs[0][1]} trials and {runs[0][2]} records")
    return min(float(run[0]) for run in runs)


def growth(program: Path, folder: Path) -> None:
    more_records = (TRIALS, RECORDS), (TRIALS, RECORDS * 10)
    more_of_both = (TRIALS, TRIALS), (TRIALS * 10, TRIALS * 10)
    for small, large in (more_records, more_of_both):
        rows = [["rules", *(f"{t:,} trials, {r:,} records" for t, r in (small, large)), "growth"]]
        for name, rules in RULES.items():
            times = [campaign_seconds(program, folder, rules, *size) for size in (small, large)]
            shown = [f"{seconds * 1e3:,.0f} ms" for seconds in times]
            rows.append([name, *shown, f"{times[1] / times[0]:.1f}"])
        print_table(rows)


def main() -> None:
    parser = parser_for(__doc__)
    parser.add_argument("--only", choices=["basex", "growth"])
    options = parser.parse_args()
    program = built(options.build, "choosing")
    with tempfile.TemporaryDirectory() as folder:
        if options.only != "growth":
            beside_basex(program, Path(folder))
        if options.only != "basex":
            growth(program, Path(folder))


if __name__ == "__main__":
    main()
