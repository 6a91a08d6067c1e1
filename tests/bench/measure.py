"""Runs bitsal, the peer and other programs, and says what they took."""
import json
import os
import statistics
import subprocess
import tempfile
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import model_files
from scenes import SOURCE, USER_SHADER, Case, toml

Command = Sequence[str | Path]


class Failure(Exception):
    """A program under measurement ended in an error."""


@dataclass(frozen=True)
class Run:
    ms: float
    megabytes: float  # Peak resident memory.
    output: str


def run(command: Command, **environment: str) -> Run:
    # A child of this process would inherit its peak memory; a child of `time` does not.
    with tempfile.NamedTemporaryFile("r") as kibibytes:
        start = time.perf_counter()
        done = subprocess.run(["time", "-f", "%M", "-o", kibibytes.name, *command], cwd=SOURCE,
                              env=os.environ | environment, capture_output=True, text=True)
        ms = 1000 * (time.perf_counter() - start)
        if done.returncode != 0:
            raise Failure(done.stderr.strip() or f"{command[0]}: exit status {done.returncode}")
        return Run(ms, int(kibibytes.read()) * 1024 / 1e6, done.stdout)


def median_run(command: Command, **environment: str) -> Run:
    runs = [run(command, **environment) for _ in range(3)]
    return Run(statistics.median(each.ms for each in runs),
               statistics.median(each.megabytes for each in runs), runs[0].output)


@contextmanager
def virtual_display() -> Iterator[str]:
    with subprocess.Popen(["Xvfb", "-displayfd", "1", "-screen", "0", "1920x1080x24"], text=True,
                          stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as server:
        try:
            assert server.stdout
            yield ":" + server.stdout.readline().strip()
        finally:
            server.terminate()


class Bench:
    """Scenes and pictures go to `folder`. Each measurement is made once, however often asked."""

    def __init__(self, build: Path, flags: list[str]) -> None:
        self.program = build / "bitsal"
        self.folder = build / "bench"
        self.flags = flags
        self.reports: dict[tuple[str, ...], dict[str, Any]] = {}

    def file(self, name: str) -> Path:
        model_files.generate(self.folder / name)
        return self.folder / name

    def scene_file(self, case: Case) -> Path:
        if model := case.scene.get("nodes.subject", {}).get("model"):
            if not Path(model).is_absolute():
                self.file(model)
        path = self.folder / f"{case.name}.toml"
        path.write_text(toml(case.scene))
        return path

    def bitsal(self, *words: str | Path) -> Command:
        return [self.program, words[0], *self.flags, *words[1:]]

    def frames(self, case: Case, *flags: str) -> dict[str, Any]:
        """The report of `bitsal bench`, and `megabytes`."""
        key = ("bitsal", case.name, *flags)
        if key not in self.reports:
            # Of the scenes that name a shader's source, only ours may run it unasked.
            code = ["--allow-code"] if str(USER_SHADER) in case.scene.values() else []
            done = run(self.bitsal(
                "bench", self.scene_file(case), "--root", case.root, "--json", *code,
                "--repeat", "11", "-o", self.folder / f"{case.name}.png", *flags))
            self.reports[key] = json.loads(done.output) | {"megabytes": done.megabytes}
        return self.reports[key]

    def peer_frames(self, case: Case) -> dict[str, Any]:
        """`median_ms` and `driver`, or else `lacks`."""
        key = ("peer", case.name)
        if key not in self.reports:
            self.reports[key] = json.loads(run(
                [self.folder / "peer", self.scene_file(case), case.root,
                 self.folder / f"{case.name}.peer.png"], LIBGL_ALWAYS_SOFTWARE="1").output)
        return self.reports[key]

    def agreement(self, case: Case) -> float:
        """The PSNR between the two renderers' pictures, in dB."""
        pictures = [self.folder / f"{case.name}{side}.png" for side in ("", ".peer")]
        report = json.loads(
            run([self.program, "compare", *pictures, "--min-psnr", "0", "--json"]).output)
        return float(report["psnr"] or "inf")
