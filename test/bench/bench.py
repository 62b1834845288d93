#!/usr/bin/env python3
"""Times each interface of assert-tidy beside its peers, on any source tree.

check TREE          beside ripgrep and ast-grep, on the library files and on one of them
interfaces TREE     each output format, the baseline, init and the pre-commit hook
fix TREE BUILD      analysis and verification, beside run-clang-tidy and a build of the same units
options TREE BUILD  profile, and each command that uses the analysis, with its cache warm
plugin TREE BUILD   clang-tidy with one cheap check, without and with the module
clangd TREE BUILD   time to diagnostics, beside stock clangd
blame TREE BUILD    "caller" against blame_labels.tsv, in a checkout of a repository that it lists
scale               generated input, at two sizes
units               a generated project of 200 units, and of 2,000

TREE is left as it was. BUILD holds its compile_commands.json.
"""

import json
import os
import re
import shlex
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from collections import Counter
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from pathlib import Path
from typing import IO, Any

from timing import Command, Timing, compare, report, time_once

BUILD = Path(__file__).resolve().parents[2] / "build"
TOOL = BUILD / "bin/assert-tidy"


def output_of(command: Command, folder: Path) -> str:
    return subprocess.run(command, cwd=folder, capture_output=True, text=True, check=False).stdout


def library_files(tree: Path) -> list[Path]:
    listing = output_of([TOOL, "check", "--list-files"], tree)
    return [Path(path) for path in re.findall(r"^(.*): in scope: ", listing, re.MULTILINE)]


def with_findings(tree: Path) -> list[Path]:
    findings = json.loads(output_of([TOOL, "check", "--output-format=json"], tree))
    return sorted({Path(finding["path"]) for finding in findings}, key=lambda p: (tree / p).stat().st_size)


def sample_units(tree: Path, build: Path) -> list[Path]:
    """Five sources with findings, from the smallest to the largest."""
    compiled = {Path(entry["file"]) for entry in json.loads((build / "compile_commands.json").read_text())}
    units = [tree / path for path in with_findings(tree) if tree / path in compiled]
    return [units[(len(units) - 1) * i // 4] for i in range(5)]


@contextmanager
def repository() -> Iterator[Path]:
    with tempfile.TemporaryDirectory() as folder:
        subprocess.run(["git", "init", "-q", folder], check=True)
        yield Path(folder)


@contextmanager
def library_copy(tree: Path) -> Iterator[Path]:
    """The library files alone, so that every tool reads the same ones."""
    with repository() as copy:
        files = library_files(tree)
        for path in [*files, *(p.relative_to(tree) for p in tree.glob(".clang-tidy"))]:
            (copy / path).parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(tree / path, copy / path)
        size = sum((copy / path).stat().st_size for path in files) / 1e6
        print(f"{tree.name}: {len(files)} files, {size:.1f} MB")
        yield copy


def bench_check(tree: Path) -> None:
    with library_copy(tree) as copy:
        globs = sorted({f"*{path.suffix}" for path in library_files(copy)})
        (copy / "sgconfig.yml").write_text(json.dumps({"ruleDirs": [], "languageGlobs": {"cpp": globs}}))
        found = with_findings(copy)
        for title, path, runs in [("the tree", Path(), 5), ("one file", found[len(found) // 2], 41)]:
            commands: dict[str, Command] = {
                "assert-tidy check": [TOOL, "check", path],
                "ripgrep": ["rg", "-n", r"\bassert\s*\(", path],
                "ast-grep": ["ast-grep", "-l", "cpp", "-p", "assert($$$A)", path],
            }
            compare(title, commands, copy, runs)


def bench_interfaces(tree: Path) -> None:
    with library_copy(tree) as copy:
        output_of(["git", "add", "."], copy)

        def restore() -> None:
            output_of(["sh", "-c", "git checkout -q .; git clean -fdq"], copy)

        compare("init", {"check": [TOOL, "check"], "init": [TOOL, "init"]}, copy, 7, restore)
        print(
            len(json.loads(output_of([TOOL, "check", "--output-format=json"], copy))), "findings after init"
        )
        formats = ["text", "github", "gitlab", "json", "sarif"]
        compare("check", {name: [TOOL, "check", "--output-format", name] for name in formats}, copy, 11)

        hook = {
            "id": "h",
            "name": "h",
            "language": "system",
            "require_serial": True,
            "types_or": ["c", "c++"],
        }
        for name, entry in [("ours", f"{TOOL} check"), ("true", "true")]:
            config = {"repos": [{"repo": "local", "hooks": [{**hook, "entry": entry}]}]}
            (copy / f"{name}.yaml").write_text(json.dumps(config))
        hooks: dict[str, Command] = {
            "a hook that does nothing": ["pre-commit", "run", "-a", "-c", "true.yaml"],
            "assert-tidy": ["pre-commit", "run", "-a", "-c", "ours.yaml"],
        }
        compare("pre-commit on all files", hooks, copy, 5)

        print(output_of([TOOL, "baseline"], copy).strip())
        baselined: dict[str, Command] = {"check": [TOOL, "check"], "ripgrep": ["rg", "-n", r"\bassert\s*\("]}
        compare("with every finding in the baseline", baselined, copy, 11)
        one = library_files(copy)[0]
        compare("one file, with that baseline", {"check": [TOOL, "check", one]}, copy, 41)
        (copy / one).write_bytes((copy / one).read_bytes() + b"\nvoid is_new(int n) { assert(n); }\n")
        compare(
            "one new finding",
            {name: [TOOL, "check", "--output-format", name] for name in ("text", "sarif")},
            copy,
            11,
        )


def time_fix(tree: Path, build: Path, cache: str, *options: str) -> dict[str, Timing]:
    """One run, by phase. The memory is that of the largest process."""
    command: Command = ["time", "-f", "%M", TOOL, "fix", "--timings", "-p", build, *options]
    environment = {**os.environ, "XDG_CACHE_HOME": cache}
    log = subprocess.run(command, cwd=tree, env=environment, capture_output=True, check=False).stderr
    phases = re.findall(r"^(\w+) took ([\d.]+) s", log.decode(errors="replace"), re.MULTILINE)
    if not phases:
        raise SystemExit(log.decode(errors="replace"))
    return {name.lower(): Timing(float(seconds), int(log.split()[-1]) / 1024) for name, seconds in phases}


def time_build(build: Path) -> Timing:
    """Compiles each unit of the database, without linking."""

    def compile_unit(entry: dict[str, Any]) -> None:
        with tempfile.NamedTemporaryFile(suffix=".o") as output:
            words = entry.get("arguments") or shlex.split(entry["command"])
            words[words.index("-o") + 1] = output.name
            subprocess.run(words, cwd=entry["directory"], capture_output=True, check=False)

    start = time.perf_counter()
    with ThreadPoolExecutor(len(os.sched_getaffinity(0))) as pool:
        list(pool.map(compile_unit, json.loads((build / "compile_commands.json").read_text())))
    return Timing(time.perf_counter() - start)


def bench_fix(tree: Path, build: Path) -> None:
    peer: Command = ["run-clang-tidy-22", "-quiet", "-checks=-*,misc-static-assert", "-extra-arg=-UNDEBUG"]
    timings = {"run-clang-tidy": time_once([*peer, "-p", build], tree), "build": time_build(build)}
    with tempfile.TemporaryDirectory() as cache:
        timings |= time_fix(tree, build, cache, "--diff")
        source = sample_units(tree, build)[2]
        original = source.read_bytes()
        try:
            source.write_bytes(original + b"\ntypedef int changed_since_the_first_run;\n")
            again = time_fix(tree, build, cache, "--diff")
        finally:
            source.write_bytes(original)
    report(tree.name, timings | {f"{phase} after an edit": timing for phase, timing in again.items()})


def bench_options(tree: Path, build: Path) -> None:
    # `baseline` takes no -p, and looks in the project.
    made = [tree / "compile_commands.json", tree / ".assert-tidy-baseline"]
    if any(path.exists() for path in made):
        raise SystemExit("the tree must have no compile_commands.json and no baseline")
    with tempfile.TemporaryDirectory() as cache:
        os.environ["XDG_CACHE_HOME"] = cache
        profile = Path(cache, "profile.lcov")
        analyse: Command = [TOOL, "fix", "--dry-run", "--no-verify"]
        commands: dict[str, Command] = {
            "analysis": analyse,
            "markdown": [*analyse, "--output-format=markdown"],
            "sarif": [*analyse, "--output-format=sarif"],
            "--skip-loops": [*analyse, "--skip-loops"],
            "--profile": [*analyse, "--profile", profile],
            "baseline": [TOOL, "baseline"],
            "compile-db": [TOOL, "compile-db"],
        }
        try:
            report(tree.name, {"profile": time_once([TOOL, "profile", "-o", profile], tree)})
            shutil.copyfile(build / made[0].name, made[0])
            output_of(analyse, tree)
            compare("with a warm cache", commands, tree, 5, lambda: made[1].unlink(missing_ok=True))
        finally:
            for path in made:
                path.unlink(missing_ok=True)


def bench_units() -> None:
    for count in (200, 2_000):
        with repository() as folder, tempfile.TemporaryDirectory() as cache:
            (folder / "lib.h").write_text("#include <cassert>\n#include <cstddef>\nextern int limit;\n")
            entries = []
            for i in range(count):
                body = f"assert(n < limit); assert(n > {i}); return f{i // 2}(n - 1);"
                text = f'#include "lib.h"\nint f{i // 2}(int);\nint f{i + 1}(int n) {{ {body} }}\n'
                (folder / f"{i}.cpp").write_text(text)
                command = f"c++ -DNDEBUG -c {i}.cpp"
                entries.append({"directory": str(folder), "file": f"{i}.cpp", "command": command})
            (folder / "compile_commands.json").write_text(json.dumps(entries))
            report(f"{count} units", time_fix(folder, folder, cache, "--diff"))


def bench_plugin(tree: Path, build: Path) -> None:
    tidy: Command = ["clang-tidy-22", "--quiet", "-p", build, *sample_units(tree, build)]
    load = f"--load={BUILD}/lib/AssertTidyModule.so"
    commands: dict[str, Command] = {
        "misc-static-assert": [*tidy, "--checks=-*,misc-static-assert"],
        "and the module": [*tidy, load, "--checks=-*,misc-static-assert,asserts-*"],
    }
    compare(f"{tree.name}, five files", commands, tree, 5)


def send(pipe: IO[bytes], method: str, params: dict[str, Any], **fields: int) -> None:
    body = json.dumps({"jsonrpc": "2.0", "method": method, "params": params, **fields}).encode()
    pipe.write(b"Content-Length: %d\r\n\r\n%s" % (len(body), body))
    pipe.flush()


def await_diagnostics(pipe: IO[bytes], version: int) -> None:
    while True:
        length = int(pipe.readline().split(b":")[1])
        pipe.readline()
        if json.loads(pipe.read(length)).get("params", {}).get("version") == version:
            return


def edit_session(server: str | Path, build: Path, file: Path) -> list[float]:
    """The seconds to diagnostics on opening the file, then on each of five edits."""
    command = [server, f"--compile-commands-dir={build}", "--background-index=false", "--log=error"]
    times, text = [], file.read_text(errors="replace")
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as process:
        if not process.stdin or not process.stdout:
            raise SystemExit("no pipes to the server")
        send(process.stdin, "initialize", {"capabilities": {}}, id=1)
        for version in range(6):
            document = {"uri": file.as_uri(), "version": version, "languageId": "cpp", "text": text}
            change = {"contentChanges": [{"text": text + "\n" * version}], "wantDiagnostics": True}
            start = time.perf_counter()
            method = "textDocument/didChange" if version else "textDocument/didOpen"
            send(process.stdin, method, {"textDocument": document, **change})
            await_diagnostics(process.stdout, version)
            times.append(time.perf_counter() - start)
        process.kill()
    return times


def bench_clangd(tree: Path, build: Path) -> None:
    servers: dict[str, str | Path] = {"clangd": "clangd-22", "ours": BUILD / "bin/assert-tidy-clangd"}
    opening, editing = {name: Timing(0) for name in servers}, {name: Timing(0) for name in servers}
    for file in sample_units(tree, build):
        sessions = [{name: edit_session(s, build, file) for name, s in servers.items()} for _ in range(3)]
        for name in servers:
            opening[name].seconds += statistics.median(s[name][0] for s in sessions) / 5
            editing[name].seconds += statistics.median(t for s in sessions for t in s[name][2:]) / 5
    report(f"{tree.name}, opening a file (mean of five files)", opening)
    report(f"{tree.name}, after an edit", editing)


def bench_blame(tree: Path, build: Path) -> None:
    commit = output_of(["git", "rev-parse", "HEAD"], tree)
    rows = [
        line.split("\t") for line in Path(__file__).with_name("blame_labels.tsv").read_text().splitlines()
    ]
    analyse: Command = [TOOL, "fix", "--dry-run", "--no-verify", "--output-format=json", "-p", build]
    said = {(f["path"], str(f["line"])): f["class"] for f in json.loads(output_of(analyse, tree))}
    pairs = Counter(
        (label, "caller" if said[path, line] == "caller" else "other")
        for _, labelled, path, line, label in rows
        if commit.startswith(labelled)
    )
    for (label, verdict), count in sorted(pairs.items()):
        print(f"{count:4} labelled {label}, judged {verdict}")


def bench_scale() -> None:
    comment = "// NOLINT"
    lines = {
        "asserts": "  assert(n > {0});\n",
        "asserts on one line": "assert(n > {0}); ",
        "suppressed asserts": f"  assert(n > {{0}}); {comment}(asserts-strippable)\n",
        "suppressed blocks": f"{comment}BEGIN\n  assert(n > {{0}});\n{comment}END\n",
    }
    fix: Command = [TOOL, "fix", "--dry-run", "--no-verify", "--without=cache"]
    commands: dict[str, Command] = {"check": [TOOL, "check"], "analysis": fix}
    for title, line in lines.items():
        for count in (10_000, 100_000):
            with repository() as folder:
                body = "".join(line.format(i) for i in range(count))
                (folder / "a.cpp").write_text(f"#include <cassert>\nvoid f(int n) {{\n{body}}}\n")
                entry = {"directory": str(folder), "file": "a.cpp", "command": "c++ -c a.cpp"}
                (folder / "compile_commands.json").write_text(json.dumps([entry]))
                compare(f"{count} {title}", commands, folder, 1)
    for count in (5_000, 50_000):
        with repository() as folder:
            for i in range(count):
                os.makedirs(folder / f"src/{i // 10}", exist_ok=True)
                (folder / f"src/{i // 10}/{i}.c").write_text(f"void f{i}(int n) {{ assert(n); }}\n")
            compare(f"{count} files", {"check": commands["check"]}, folder, 1)
            output_of([TOOL, "baseline"], folder)
            for each in (folder / "src").iterdir():
                (each / ".clang-tidy").write_text("InheritParentConfig: true\n")
            compare(
                f"a baseline and {count // 10} .clang-tidy files", {"check": commands["check"]}, folder, 1
            )


if __name__ == "__main__":
    bench = globals().get(f"bench_{sys.argv[1]}") if len(sys.argv) > 1 else None
    if not bench or bench.__code__.co_argcount != len(sys.argv) - 2:
        sys.exit(__doc__)
    bench(*(Path(argument).resolve() for argument in sys.argv[2:]))
