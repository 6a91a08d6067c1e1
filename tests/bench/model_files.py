"""Generated model and image files. The models are one rippled sheet, two units wide, facing +Z."""
import json
import math
import random
import struct
from array import array
from collections.abc import Callable
from pathlib import Path
from typing import Any

JOINTS = 64
MORPH_TARGETS = 8


class Sheet:
    def __init__(self, triangles: int) -> None:
        side = round(math.sqrt(triangles / 2)) + 1
        steps = [2 * i / (side - 1) - 1 for i in range(side)]
        self.positions = [(x, y, 0.02 * math.sin(20 * x)) for y in steps for x in steps]
        slopes = [math.atan(0.4 * math.cos(20 * x)) for x in steps]
        self.normals = [(-math.sin(slope), 0.0, math.cos(slope)) for slope in slopes] * side
        corners = (row * side + column for row in range(side - 1) for column in range(side - 1))
        self.triangles = [triangle for i in corners
                          for triangle in ((i, i + 1, i + side), (i + 1, i + side + 1, i + side))]


def packed(kind: str, rows: list[Any]) -> bytes:
    return array(kind, [value for row in rows for value in row]).tobytes()


def obj(sheet: Sheet) -> bytes:
    lines = ["v %.6f %.6f %.6f" % position for position in sheet.positions]
    lines += ["vn %.4f %.4f %.4f" % normal for normal in sheet.normals]
    lines += [f"f {a + 1}//{a + 1} {b + 1}//{b + 1} {c + 1}//{c + 1}"
              for a, b, c in sheet.triangles]
    return "\n".join(lines).encode()


def ply(sheet: Sheet) -> bytes:
    header = (f"ply\nformat binary_little_endian 1.0\nelement vertex {len(sheet.positions)}\n"
              "property float x\nproperty float y\nproperty float z\n"
              f"element face {len(sheet.triangles)}\nproperty list uchar int vertex_indices\n"
              "end_header\n")
    faces = b"".join(struct.pack("<B3i", 3, *triangle) for triangle in sheet.triangles)
    return header.encode() + packed("f", sheet.positions) + faces


def stl(sheet: Sheet) -> bytes:
    points = [struct.pack("<3f", *position) for position in sheet.positions]
    facets = (bytes(12) + points[a] + points[b] + points[c] + bytes(2)
              for a, b, c in sheet.triangles)
    return struct.pack("<80xI", len(sheet.triangles)) + b"".join(facets)


class Glb:
    def __init__(self, sheet: Sheet) -> None:
        self.sheet = sheet
        self.buffer = bytearray()
        self.json: dict[str, Any] = {"asset": {"version": "2.0"}, "accessors": [],
                                     "bufferViews": [], "scenes": [{"nodes": [0]}],
                                     "nodes": [{"mesh": 0}]}
        self.primitive: dict[str, Any] = {
            "attributes": {"POSITION": self.add("f", sheet.positions),
                           "NORMAL": self.add("f", sheet.normals)},
            "indices": self.add("I", [(i,) for triangle in sheet.triangles for i in triangle])}
        self.json["accessors"][0] |= {"min": [-1, -1, -0.02], "max": [1, 1, 0.02]}
        self.json["meshes"] = [{"primitives": [self.primitive]}]

    def add(self, kind: str, rows: list[Any]) -> int:
        """Stores rows of numbers, and returns their accessor."""
        data, index = packed(kind, rows), len(self.json["accessors"])
        self.json["bufferViews"].append(
            {"buffer": 0, "byteOffset": len(self.buffer), "byteLength": len(data)})
        self.json["accessors"].append({
            "bufferView": index, "count": len(rows),
            "componentType": {"B": 5121, "I": 5125, "f": 5126}[kind],
            "type": {1: "SCALAR", 3: "VEC3", 4: "VEC4"}[len(rows[0])]})
        self.buffer += data
        return index

    def with_skin(self) -> "Glb":
        """Four joints a vertex."""
        firsts = [int((x + 1) / 2 * (JOINTS - 4)) for x, _, _ in self.sheet.positions]
        self.primitive["attributes"] |= {
            "JOINTS_0": self.add("B", [range(first, first + 4) for first in firsts]),
            "WEIGHTS_0": self.add("f", [(0.125, 0.375, 0.375, 0.125)] * len(firsts))}
        joints = list(range(1, JOINTS + 1))
        self.json["nodes"][0] |= {"skin": 0, "children": joints}
        self.json["nodes"] += [{"translation": [0, 0.001 * joint, 0]} for joint in joints]
        self.json["skins"] = [{"joints": joints}]
        return self

    def with_morphs(self) -> "Glb":
        offsets = [(0, 0, 0.01 * x * y) for x, y, _ in self.sheet.positions]
        self.primitive["targets"] = [
            {"POSITION": self.add("f", offsets), "NORMAL": self.add("f", offsets)}
            for _ in range(MORPH_TARGETS)]
        self.json["meshes"][0]["weights"] = [0.5] * MORPH_TARGETS
        return self

    def __bytes__(self) -> bytes:
        text = json.dumps(self.json | {"buffers": [{"byteLength": len(self.buffer)}]}).encode()
        text += b" " * (-len(text) % 4)
        chunks = (struct.pack("<I4s", len(text), b"JSON") + text +
                  struct.pack("<I4s", len(self.buffer), b"BIN") + self.buffer)
        return struct.pack("<4sII", b"glTF", 2, 12 + len(chunks)) + chunks


def hdr(width: int, height: int) -> bytes:
    pixels = bytearray(random.Random(0).randbytes(4 * width * height))
    # A bright red channel keeps every pixel from looking like a run-length marker.
    pixels[0::4] = bytes([200]) * (width * height)
    pixels[3::4] = bytes([128]) * (width * height)
    return f"#?RADIANCE\nFORMAT=32-bit_rle_rgbe\n\n-Y {height} +X {width}\n".encode() + pixels


MAKERS: dict[str, Callable[[], bytes]] = {
    "sheet.glb": lambda: bytes(Glb(Sheet(200_000))),
    "skin.glb": lambda: bytes(Glb(Sheet(200_000)).with_skin()),
    "morphs.glb": lambda: bytes(Glb(Sheet(200_000)).with_morphs()),
    "million.glb": lambda: bytes(Glb(Sheet(1_000_000))),
    "million.obj": lambda: obj(Sheet(1_000_000)),
    "million.ply": lambda: ply(Sheet(1_000_000)),
    "million.stl": lambda: stl(Sheet(1_000_000)),
    "environment.hdr": lambda: hdr(4096, 2048),
}


def generate(path: Path) -> None:
    """Writes the file of that name, if it is one of ours and is missing or out of date."""
    if path.name in MAKERS and not (
            path.exists() and path.stat().st_mtime > Path(__file__).stat().st_mtime):
        path.write_bytes(MAKERS[path.name]())
