"""Checks the `build` lines of packages.txt against the files that a finished build has read."""

import os
import re
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]


def output(*command: str) -> str:
    return subprocess.run(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True,
                          check=False).stdout


def listed_packages() -> set[str]:
    lines = re.findall(r"^build: (.*)", (ROOT / "packages.txt").read_text(), re.M)
    return {package for line in lines for package in line.split()}


def with_dependencies(packages: set[str]) -> set[str]:
    """Also Debian's essential packages. Of alternatives, apt would take the first."""
    needs: dict[str, list[str]] = {}
    providers: dict[str, str] = {}
    waiting = list(packages)
    fields = "${db:Status-Status};${Package};${Essential};${Provides};${Pre-Depends},${Depends}\n"
    for line in output("dpkg-query", "-W", "-f", fields).splitlines():
        status, name, essential, provides, depends = line.split(";")
        if status != "installed":
            continue
        needs[name] = re.findall(r"(?:^|,) *([\w.+-]+)", depends)
        providers.update((alias, name) for alias in re.findall(r"(?:^|,) *([\w.+-]+)", provides))
        if essential == "yes":
            waiting.append(name)
    found: set[str] = set()
    while waiting:
        name = waiting.pop()
        name = name if name in needs else providers.get(name, name)
        if name not in found:
            found.add(name)
            waiting += needs.get(name, [])
    return found


def files_used(build: Path) -> set[str]:
    """Headers, libraries, tools and CMake's own inputs."""
    texts = [output("ninja", "-C", str(build), "-t", "deps"), (build / "build.ninja").read_text(),
             (build / "CMakeFiles/rules.ninja").read_text(),
             *re.findall(r"^NOTSPOT_\w+:(?:FILE)?PATH=.*", (build / "CMakeCache.txt").read_text(), re.M)]
    paths = {path for text in texts for path in re.findall(r"(?<![\w./])/(?:usr|lib|bin|opt)/[\w.+/-]+", text)}
    files = {os.path.normpath(path) for path in paths if os.path.isfile(path)}
    for name in re.findall(r"(?<= -l)[\w.+-]+", texts[1]):
        files.add(os.path.normpath(output("c++", f"-print-file-name=lib{name}.so").strip()))
    files.add(re.findall(r"^NOTSPOT_DAGRE:PATH=(.*)", "\n".join(texts), re.M)[0] + "/dagre/index.js")
    return {file for file in files if file.startswith("/") and not file.startswith(str(ROOT))}


def owners_of(files: set[str]) -> dict[str, set[str]]:
    """dpkg knows a file by its own name, that of its target, or that of before /usr was merged."""
    def names(file: str) -> list[str]:
        return [name for path in (file, os.path.realpath(file)) for name in (path, path.removeprefix("/usr"))]

    known: dict[str, set[str]] = {}
    for listing in Path("/var/lib/dpkg/info").glob("*.list"):
        for path in listing.read_text(errors="replace").splitlines():
            known.setdefault(path, set()).add(listing.stem.split(":")[0])
    return {file: next((known[name] for name in names(file) if name in known), set()) for file in files}


def main() -> int:
    listed = listed_packages()
    allowed = with_dependencies(listed)
    owners = owners_of(files_used(Path(sys.argv[1])))
    used = set().union(*owners.values())
    unlisted = {" or ".join(sorted(packages)) or f"whatever gives {file}": file
                for file, packages in sorted(owners.items()) if not packages & allowed}
    problems = [f"the build uses {file}, so packages.txt should list {name}" for name, file in unlisted.items()]
    problems += [f"packages.txt lists {name}, which the build does not use"
                 for name in sorted(listed - used) if "/usr/include/" in output("dpkg", "-L", name)]
    print("\n".join(problems) or f"The build read {len(owners)} files of {len(used)} packages, all of which ./dev installs.")
    return 1 if problems else 0


if __name__ == "__main__":
    sys.exit(main())
