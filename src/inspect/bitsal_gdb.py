"""Stops gdb in bitsal's stages, and prints its vectors and matrices.

`bitsal debug` loads this script. For a program of your own that calls
`Explainer::replay`, run `gdb -x bitsal_gdb.py PROGRAM`.
"""
import re
from pathlib import Path
from typing import Any, Optional

import gdb

# The functions to stop in, by stage, in the order that a triangle meets them.
STAGES: dict[str, list[str]] = {
    "vertex": ["deform", "vertex", "pipeline::transform_vertex"],
    "clip": ["pipeline::classify_triangle", "pipeline::clip_triangle"],
    "cull": ["pipeline::cull_triangle"],
    "raster": ["pipeline::cover_block"],
    "cutout": ["cutout"],
    "depth": ["pipeline::is_nearest", "pipeline::compare_depth"],
    "fragment": ["fragment"],
    "shadow": ["shading::filter_shadow"],
    "blend": ["pipeline::blend_fragment"],
    "screen": ["screen"],
    "god-rays": ["pipeline::march"],
}

# What `step` passes over: operators, lane math, reports and libraries.
SKIPPED = [
    "-gfile bitsal/lanes/*.h",
    "-gfile bitsal/shading/trace.h",
    "-gfile pipeline/lanes.h",
    "-rfunction ^([^(]*[[:space:]])?(std|glm|__gnu_cxx)::",
    "-rfunction ::operator[^(]",
]

HINT = "Type next, step, info args, info locals or print NAME; continue goes to the next stage.\n"


def requested_stage() -> Optional[str]:
    """The stage to stop in first, while the replay is on the chosen triangle."""
    name = gdb.parse_and_eval("*(const char**)&bitsal_replay_stage")
    return name.string() if int(name) != 0 else None


class StageBreakpoint(gdb.Breakpoint):
    """Stops once, and only after the requested stage has been reached."""

    started = False

    def __init__(self, stage: str, function: str) -> None:
        super().__init__(function, internal=True)
        self.stage = stage
        self.is_shader = "::" not in function
        self.done = False

    def stop(self) -> bool:
        first = requested_stage()
        frame = gdb.selected_frame()
        if self.done or first is None or frame.find_sal().symtab is None:
            return False
        # A shader's functions share their names with a few of bitsal's own.
        caller = frame.older()
        if self.is_shader and not (caller and "shading::entry::" in str(caller.name())):
            return False
        order = list(STAGES)
        follows = StageBreakpoint.started and order.index(self.stage) > order.index(first)
        if self.stage != first and not follows:
            return False
        if not StageBreakpoint.started:
            gdb.write(HINT)
        self.done = StageBreakpoint.started = True
        gdb.write(f"\nStage: {self.stage}\n")
        return True


breakpoints: list[StageBreakpoint] = []


def place_breakpoints() -> None:
    for old in breakpoints:
        old.delete()
    StageBreakpoint.started = False
    breakpoints[:] = [
        StageBreakpoint(stage, function)
        for stage, functions in STAGES.items()
        for function in functions
    ]


def on_new_objfile(event: Any) -> None:
    """The frame is drawn before this module loads, and so at full speed."""
    if str(event.new_objfile.filename).endswith("bitsal-step.so"):
        # This way gdb keeps quiet about each function that no loaded shader has.
        gdb.execute("python place_breakpoints()", to_string=True)


def vector_text(value: gdb.Value, size: int) -> str:
    return "(" + ", ".join(f"{float(value[axis]):.7g}" for axis in "xyzw"[:size]) + ")"


def matrix_text(rows: list[list[gdb.Value]]) -> str:
    cells = [[f"{float(number):.7g}" for number in row] for row in rows]
    width = max(len(cell) for row in cells for cell in row)
    return "".join("\n  [ " + "  ".join(cell.rjust(width) for cell in row) + " ]" for row in cells)


def text_of(value: gdb.Value) -> Optional[str]:
    """A vector in one line, or a matrix or polygon in rows. None for any other type."""
    name = str(value.type.strip_typedefs().unqualified())
    if match := re.fullmatch(r"bitsal::shading::(?:Vec|Float)([234])|glm::vec<([234]),.*>", name):
        return vector_text(value, int(match[1] or match[2]))
    if name == "bitsal::shading::Uv":
        ddx, ddy = (vector_text(value[member], 2) for member in ("ddx", "ddy"))
        return f"{vector_text(value, 2)} with ddx {ddx}, ddy {ddy}"
    if name == "bitsal::pipeline::Polygon":
        count = min(int(value["count"]), value["corners"].type.range()[1] + 1)
        corners = (vector_text(value["corners"][corner], 4) for corner in range(count))
        return "\n  ".join([f"{count} corners", *corners])
    if name == "bitsal::shading::Matrix":
        return matrix_text([[value["rows"][row][axis] for axis in "xyzw"] for row in range(4)])
    if match := re.fullmatch(r"glm::mat<([234]), ([234]),.*>", name):
        columns = [value["value"][column] for column in range(int(match[1]))]
        axes = "xyzw"[: int(match[2])]
        return matrix_text([[column[axis] for column in columns] for axis in axes])
    return None


class Printer:
    def __init__(self, text: str) -> None:
        self.text = text

    def to_string(self) -> str:
        return self.text


def find_printer(value: gdb.Value) -> Optional[Printer]:
    is_reference = value.type.code == gdb.TYPE_CODE_REF
    text = text_of(value.referenced_value() if is_reference else value)
    return None if text is None else Printer(text)


gdb.pretty_printers.append(find_printer)
gdb.events.new_objfile.connect(on_new_objfile)
gdb.execute("set filename-display basename")
gdb.execute("set print frame-arguments presence")
gdb.execute("set print thread-events off")
gdb.execute("set print inferior-events off")
for pattern in SKIPPED:
    gdb.execute(f"skip {pattern}", to_string=True)

# An installation has the stages' sources beside this script. From `src`, relative names resolve.
for sources in ("src/*/", "src", "include/bitsal/shading"):
    for folder in Path(__file__).parent.glob(sources):
        gdb.execute(f'directory "{folder}"', to_string=True)
