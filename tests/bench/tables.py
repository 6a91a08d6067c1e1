"""The benchmark's tables. Each row has a name, and is measured only if it is asked for."""
import shutil
import tempfile
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from pathlib import Path

import scenes
from measure import Bench, Command, median_run, run, virtual_display
from scenes import Case

# A row's score, by which the worst comes first, and its cells.
Row = tuple[float, list[str]]


@dataclass(frozen=True)
class Table:
    title: str
    columns: list[str]
    rows: dict[str, Callable[[], Row]]


def figure(value: float) -> str:
    return f"{value:.{0 if value >= 100 else 1 if value >= 1 else 2}f}"


def frame_tables(bench: Bench, cases: dict[str, Case]) -> list[Table]:
    def row(case: Case) -> Row:
        ours = bench.frames(case)
        theirs = bench.peer_frames(cases[case.nearest] if case.nearest else case)
        if "lacks" in theirs:
            return 0, [figure(ours["median_ms"]), "", "", f"the peer lacks {theirs['lacks']}"]
        ratio = theirs["median_ms"] / ours["median_ms"]
        return ratio, [figure(ours["median_ms"]), figure(theirs["median_ms"]), f"{ratio:.2f}",
                       case.nearest or f"{bench.agreement(case):.0f}"]

    columns = ["bitsal ms", "llvmpipe ms", "Speed-up"]
    return [Table("Frames that both draw", [*columns, "PSNR dB"],
                  {name: partial(row, case) for name, case in cases.items() if not case.nearest}),
            Table("Frames that only bitsal draws", [*columns, "llvmpipe's scene"],
                  {name: partial(row, case) for name, case in cases.items() if case.nearest})]


def growth_table(bench: Bench, cases: dict[str, Case]) -> Table:
    def row(small: Case, large: Case) -> Row:
        before, after = bench.frames(small), bench.frames(large)
        ratios = [after[key] / before[key] for key in ("median_ms", "first_frame_ms", "megabytes")]
        return -max(ratios), [*(f"{ratio:.1f}x" for ratio in ratios), figure(after["megabytes"])]

    tenth_of_4k = Case("size-tenth", scenes.props() | {"output.size": [1214, 683]})
    pairs = {"triangles": (cases["triangles-1m"], cases["triangles-10m"]),
             "nodes": (cases["nodes-5k"], cases["nodes-50k"]),
             "pixels": (tenth_of_4k, cases["size-4k"]),
             "lights": (cases["lights-6"], Case("lights-60", scenes.lights(60)))}
    return Table("Ten times the work", ["Frame", "First frame", "Memory", "Larger case, MB"],
                 {f"tenfold-{name}": partial(row, *pair) for name, pair in pairs.items()})


def thread_table(bench: Bench, cases: list[Case]) -> Table:
    def row(case: Case) -> Row:
        one, two = (bench.frames(case, "--threads", count) for count in "12")
        ratio = one["median_ms"] / two["median_ms"]
        return ratio, [figure(one["median_ms"]), figure(two["median_ms"]), f"{ratio:.2f}",
                       f"{one['serial_ms'] / one['median_ms']:.1%}"]

    return Table("Threads", ["One, ms", "Two, ms", "Speed-up", "Serial share"],
                 {f"threads-{case.name}": partial(row, case) for case in cases})


def process_table(bench: Bench, cases: dict[str, Case]) -> Table:
    output = bench.folder / "process.png"

    def render(source: Path, *flags: str | Path, size: str = "256x256") -> Command:
        return bench.bitsal("render", source, "-o", output, "--size", size, *flags)

    def scene(name: str) -> Path:
        return bench.scene_file(cases[name])

    def row(command: Command, payload: Path | None = None) -> Row:
        """`payload` is the file whose bytes are most of the work."""
        ours = median_run(command)
        cells = [figure(ours.ms), figure(ours.megabytes)]
        if not payload:
            return -ours.ms, [*cells, "", ""]
        copy = median_run(["cp", "--reflink=never", payload, bench.folder / "copy"])
        return -ours.ms, [*cells, figure(payload.stat().st_size / 1e6), figure(copy.ms)]

    def load(name: str) -> Row:
        return row(render(bench.file(name)), bench.file(name))

    def mipmaps() -> Row:
        picture = bench.folder / "texture.png"
        run(render(scene("props"), "-o", picture, size="4096x4096"))
        case = Case("mipmaps", scenes.one_node(shape="quad", material={"map": picture.name}))
        return row(render(bench.scene_file(case)), picture)

    def environment() -> Row:
        light = bench.file("environment.hdr")
        return row(render(bench.file("sheet.glb"), "--environment", light), light)

    def compile_shader() -> Row:
        with tempfile.TemporaryDirectory() as empty:
            ours = run(render(scene("triangle"), "--shader", scenes.USER_SHADER),
                       XDG_CACHE_HOME=empty)
        return -ours.ms, [figure(ours.ms), figure(ours.megabytes), "", ""]

    return Table("Whole processes", ["ms", "MB", "File, MB", "Copying it, ms"], {
        "start-up": lambda: row(render(scene("triangle"), size="64x64")),
        **{f"load-{kind}": partial(load, f"million.{kind}")
           for kind in ("glb", "obj", "ply", "stl")},
        "load-toml": lambda: row(render(scene("nodes-50k")), scene("nodes-50k")),
        "mipmaps": mipmaps,
        "environment": environment,
        "write-png": lambda: row(render(scene("props"), size="3840x2160"), output),
        "explain": lambda: row(bench.bitsal("explain", scene("god-rays"), "--pixel", "960,540")),
        "compile-shader": compile_shader,
    })


def f3d_table(bench: Bench, models: list[Path]) -> Table:
    def row(model: Path) -> Row:
        model = model if model.is_absolute() else bench.file(model.name)
        ours = median_run(bench.bitsal("render", model, "--size", "1920x1080",
                                       "-o", bench.folder / f"{model.name}.default.png"))
        with virtual_display() as display:
            theirs = median_run(["f3d", model, "--resolution=1920,1080",
                                 f"--output={bench.folder / model.name}.f3d.png"], DISPLAY=display)
        ratio = theirs.ms / ours.ms
        return ratio, [figure(ours.ms), figure(theirs.ms), f"{ratio:.1f}",
                       figure(ours.megabytes), figure(theirs.megabytes)]

    installed = shutil.which("f3d") and shutil.which("Xvfb")
    return Table("From file to 1080p PNG, with default settings",
                 ["bitsal ms", "f3d ms", "Speed-up", "bitsal MB", "f3d MB"],
                 {f"f3d-{model.name}": partial(row, model)
                  for model in [Path("sheet.glb"), *models] if installed})
