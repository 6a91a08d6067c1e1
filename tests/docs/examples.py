"""Runs the manual's examples, and checks that its transcripts and pictures are what they give.

docs/testing.md tells what each kind of code block means.
"""
import argparse
import difflib
import os
import re
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from references import ROOT, broken_references

HERE = Path(__file__).resolve().parent
BLOCK = re.compile(r"^```(?P<kind>\w*) ?(?P<file>\S*)\n(?P<body>.*?)^```$", re.M | re.S)
INLINE_COMMAND = re.compile(r"`(bitsal \w+ scenes/[^`]*)`")
UNFENCED_COMMAND = re.compile(r"^    (?:bitsal|\./dev|build/\w+) .*", re.M)

# .ci/library.sh builds the first page's listings. The others' commands take many minutes.
PAGES_NOT_RUN = {"library.md", "performance.md", "testing.md"}
# Continuous integration runs the build tools itself, and has no ffmpeg.
SHELL = "set -eo pipefail\n" + "".join(
    f"{tool}() {{ cat >/dev/null; }}\n" for tool in ("cmake", "ctest", "cpack", "ffmpeg")
)
STAND_INS = {
    "stand-in.gltf": ["model.glb", "fox.glb", "rooms.gltf"],
    "stand-in.stl": ["parts/gear.stl"],
    "bitsal.sh": ["build/bitsal", "dev"],
}


class Failure(Exception):
    pass


class Reader:
    """Follows one page from top to bottom, in a folder that looks like the repository."""

    def __init__(self, page: Path, folder: Path, program: Path) -> None:
        self.folder = folder
        self.text = page.read_text()
        shutil.copytree(ROOT / "scenes", folder / "scenes")
        for source, names in STAND_INS.items():
            for name in names:
                (folder / name).parent.mkdir(exist_ok=True)
                shutil.copy(HERE / source, folder / name)
        for block in BLOCK.finditer(self.text):
            if block["file"]:
                (folder / block["file"]).write_text(block["body"])
        sizes = {ROOT: "1280x720", ROOT / "docs/lessons": "400x224"}
        self.environment = os.environ | {
            "PATH": f"{folder}/build:{os.environ['PATH']}",
            "HOME": str(folder),  # No ~/.gdbinit, and an empty shader cache.
            "XDG_CACHE_HOME": str(folder),
            "PROGRAM": str(program),
            "PICTURE_SIZE": sizes.get(page.parent, "64x36"),
            "SLURM_ARRAY_TASK_ID": "0",
        }

    def attempt(self, script: str) -> subprocess.CompletedProcess[str]:
        return subprocess.run(
            ["bash", "-c", SHELL + script],
            cwd=self.folder,
            env=self.environment,
            stdin=subprocess.DEVNULL,
            capture_output=True,
            text=True,
        )

    def run(self, script: str) -> str:
        result = self.attempt(script)
        if result.returncode != 0:
            raise Failure(f"this failed:\n{script}\n{result.stdout}{result.stderr}")
        return result.stdout

    def debug(self, command: str, typed: list[str]) -> str:
        """What gdb shows from its first stop on. An error in a typed line fails."""
        script = "".join(f"echo (gdb) {line}\\n\n{line}\n" for line in typed)
        (self.folder / "typed.gdb").write_text(script)
        shown = self.run(f"ASAN_OPTIONS=detect_leaks=0 {command} -- -batch -x typed.gdb")
        # Which thread and breakpoint it was depends on the build.
        return re.sub(r".*Breakpoint \S+, ", "", shown[shown.index("Stage:"):])

    def transcript(self, old: str) -> str:
        new = ""
        for command, output in re.findall(r"^\$ (.*)\n((?:(?!\$ ).*\n)*)", old, re.M):
            typed = re.findall(r"^\(gdb\) (.*)", output, re.M)
            new += f"$ {command}\n{self.debug(command, typed) if typed else self.run(command)}"
        return new

    def exercise(self, check: str) -> None:
        right, *wrong = re.findall(r"`(answer=[^`]*)`", self.text)
        self.run(f"{right}\n{check}")
        results = [self.attempt(f"{answer}\n{check}") for answer in wrong]
        if not wrong or any(result.returncode != 1 or result.stderr for result in results):
            raise Failure(f"the check must refuse a wrong answer, with no error: {results}")

    def shader(self, source: str) -> None:
        if "#include" not in source:
            if "struct Params" not in source:
                source = "struct Params : Parameters {};\n" + source
            opening = "#include <bitsal/shader.h>\nnamespace bitsal::shading::example {\n"
            source = f'{opening}{source}BITSAL_SHADER("example");\n}}\n'
        (self.folder / "example.cpp").write_text(source)
        self.run("bitsal render scenes/shadow-map.toml --shader example.cpp")

    def scene(self, source: str, file: str) -> None:
        if not file:
            file = "example.toml"
            (self.folder / file).write_text("format = 1\n" + source)
        self.run(f"bitsal render {file} -o example.png")

    def follow(self, block: re.Match[str]) -> str:
        """Does what a block says, and returns it as it should read."""
        kind, file, body = block.groups()
        if kind == "console":
            return f"```console\n{self.transcript(body)}```"
        if kind == "sh" and "$answer" in body:
            self.exercise(body)
        elif kind == "sh":
            self.run(body)
        elif kind == "cpp":
            self.shader(body)
        elif kind == "toml":
            self.scene(body, file)
        elif kind not in ("text", "json"):
            raise Failure(f"nothing checks a block of the kind '{kind}'")
        return block[0]


def stale_parts(page: Path, reader: Reader, update: bool) -> Iterator[str]:
    fresh = BLOCK.sub(reader.follow, reader.text)
    for command in INLINE_COMMAND.findall(reader.text):
        reader.run(command.replace("\n", " "))
    if fresh != reader.text and update:
        page.write_text(fresh)
    elif fresh != reader.text:
        lines = difflib.unified_diff(reader.text.splitlines(), fresh.splitlines(), lineterm="")
        yield "a transcript is stale\n" + "\n".join(lines)

    for link in re.findall(r"!\[[^\]]*\]\((.*?)\)", fresh):
        shown = page.parent / link
        drawn = reader.folder / shown.name
        if shown.name == "viewer.png":  # It shows a time, so no two are alike.
            continue
        if not drawn.exists():
            yield f"no command draws {link}"
        elif reader.attempt(f"bitsal compare '{shown}' '{drawn}'").returncode != 0:
            if update:
                shutil.copy(drawn, shown)
            else:
                yield f"{link} is stale"


def faults_of(page: Path, program: Path, update: bool) -> list[str]:
    prose = BLOCK.sub("", page.read_text())
    faults: list[str] = []
    if page.name not in PAGES_NOT_RUN:
        faults += (f"put this in a block: {line}" for line in UNFENCED_COMMAND.findall(prose))
        with tempfile.TemporaryDirectory() as folder:
            try:
                faults += stale_parts(page, Reader(page, Path(folder), program), update)
            except Failure as failure:
                faults.append(str(failure))
    faults += broken_references(page, prose)
    return [f"{page.relative_to(ROOT)}: {fault}" for fault in faults]


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("program", type=Path)
    parser.add_argument("pages", type=Path, nargs="*", help="default: all")
    parser.add_argument("--update", action="store_true", help="replace what is stale")
    options = parser.parse_intermixed_args()
    pages = options.pages or [ROOT / "README.md", *sorted(ROOT.glob("docs/**/*.md"))]
    with ThreadPoolExecutor(len(os.sched_getaffinity(0))) as pool:
        found = pool.map(
            lambda page: faults_of(page.resolve(), options.program.resolve(), options.update), pages
        )
        faults = [fault for of_page in found for fault in of_page]
    for fault in faults:
        print(fault)
    if faults and not options.update:
        print("`docs/lessons/rebuild.sh build/bitsal` renews transcripts and pictures.")
    return 1 if faults else 0


if __name__ == "__main__":
    sys.exit(main())
