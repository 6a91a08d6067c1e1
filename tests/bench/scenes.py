"""The scenes whose frames are timed. A scene is the keys of a scene file, with their values."""
import json
import math
import random
import re
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

Scene = dict[str, Any]

SOURCE = Path(__file__).resolve().parents[2]
USER_SHADER = Path(__file__).resolve().with_name("user_shader.cpp")

# What both renderers can draw alike.
PLAIN: Scene = {
    "format": 1, "output.size": [1920, 1080], "output.msaa": 1, "output.tonemap": "none",
    "output.background": [0, 0, 0], "output.shader": "blinn-phong", "lighting.ambient": 0.15,
    "lighting.sun": [0.5, 1, 0.6], "lighting.shadows": 0, "camera.eye": [0, 0, 2],
    "camera.target": [0, 0, 0], "camera.fov": 60, "camera.near": 0.05, "camera.far": 200,
    "textures.tiles": {"pattern": "tiles", "size": 1024, "repeat": 4},
    "materials.tiled": {"map": "tiles"},
}
SHADOWS: Scene = {"lighting.shadows": 2048}
GOD_RAYS: Scene = SHADOWS | {"god_rays.density": 0.05}


@dataclass(frozen=True)
class Case:
    name: str
    scene: Scene
    # If the peer cannot draw this scene: the most similar case that it can.
    nearest: str = ""
    # A folder outside the project that the scene reads from.
    root: Path = SOURCE


def toml_value(value: Any) -> str:
    if isinstance(value, dict):
        return "{" + ", ".join(f"{key} = {toml_value(item)}" for key, item in value.items()) + "}"
    if isinstance(value, list):
        return "[" + ", ".join(map(toml_value, value)) + "]"
    return json.dumps(value, ensure_ascii=False)


def toml(scene: Scene) -> str:
    """A key whose value is None is left out."""
    return "".join(f"{key} = {toml_value(value)}\n"
                   for key, value in scene.items() if value is not None)


def one_node(**node: Any) -> Scene:
    return PLAIN | {"nodes.subject": node}


def triangle(*corners: list[float]) -> Scene:
    return one_node(mesh={"positions": list(corners), "normals": [[0, 0, 1]] * 3})


def layers(count: int, material: Any) -> Scene:
    """Each fills the screen. They are one mesh, from far to near, so no sort of draws helps."""
    return one_node(shape="quad", size=[6, 4], material=material, merge=True,
                    grid={"count": [1, 1, count], "spacing": 0.01})


def dense_sphere(triangles: int) -> Scene:
    rings = round(math.sqrt(triangles / 4))
    return one_node(shape="sphere", radius=0.95, segments=[2 * rings, rings])


def nodes(count: int) -> Scene:
    """Boxes, each a node of its own."""
    place = random.Random(0).uniform
    return PLAIN | {"camera.eye": [0, 0, 3]} | {
        f"nodes.box{i}": {"shape": "box", "size": 0.015,
                          "position": [round(place(-side, side), 4) for side in (2, 1.1, 1)],
                          "rotation": [round(place(0, 90)) for _ in range(3)]}
        for i in range(count)}


def instances(count: int, **node: Any) -> Scene:
    return one_node(shape="box", size=0.015, **node,
                    scatter={"count": count, "size": [4, 2.2, 2], "turn": 90}) | {
        "camera.eye": [0, 0, 3]}


def props() -> Scene:
    """An ordinary scene: 150,000 textured triangles that fill the screen."""
    scene = PLAIN | {"camera.eye": [0.4, 4, 6], "camera.target": [0, 0, 1],
                     "nodes.floor": {"shape": "plane", "size": 24, "material": "tiled"},
                     "nodes.wall": {"shape": "box", "size": [24, 6, 0.2], "material": "tiled",
                                    "position": [0, 3, -6]}}
    for i in range(64):
        scene[f"nodes.prop{i}"] = {
            "shape": ("sphere", "torus", "capsule")[i % 3], "material": "tiled",
            "position": [1.5 * (i % 8) - 5.25, 0.6, 1.3 * (i // 8) - 5],
            "rotation": [20 * i % 180, 0, 0]}
    return scene


def lights(count: int, **light: Any) -> Scene:
    """In a ring above the props. Each reaches every pixel."""
    angles = [math.tau * i / count for i in range(count)]
    return props() | {"lighting.sun": None} | {
        f"lights.lamp{i}": {"type": "point", "intensity": 20 / count,
                            "position": [4 * math.cos(angle), 4, 4 * math.sin(angle)]} | light
        for i, angle in enumerate(angles)}


def geometry_cases() -> Iterator[Case]:
    yield Case("triangle", triangle([-0.3, -0.3, 0], [0.3, -0.3, 0], [0, 0.3, 0]))
    yield Case("full-screen", triangle([-3, -2, 0], [9, -2, 0], [-3, 6, 0]))
    yield Case("slivers", one_node(shape="quad", size=[4, 4], segments=[2500, 1],
                                   rotation=[0, 0, 50]))
    yield Case("triangles-1m", dense_sphere(1_000_000))
    yield Case("triangles-10m", dense_sphere(10_000_000))
    yield Case("nodes-5k", nodes(5_000))
    yield Case("nodes-50k", nodes(50_000))
    yield Case("instances-100k", instances(100_000), "instances-merged")
    yield Case("instances-merged", instances(100_000, merge=True))
    yield Case("inside", one_node(shape="torus", segments=[24, 12], merge=True, material="tiled",
                                  scatter={"count": 1500, "size": 14, "turn": 180}))
    yield Case("sheet", one_node(model="sheet.glb"))
    yield Case("skin", one_node(model="skin.glb"), "sheet")
    yield Case("morphs", one_node(model="morphs.glb"), "sheet")


def pixel_cases() -> Iterator[Case]:
    yield Case("props", props())
    for name, size in {"64": [64, 64], "720p": [1280, 720], "4k": [3840, 2160],
                       "8k": [7680, 4320]}.items():
        yield Case(f"size-{name}", props() | {"output.size": size})
    yield Case("overdraw-50", layers(50, "tiled"))
    yield Case("overdraw-20", layers(20, "tiled"))
    yield Case("blend-20", layers(20, {"map": "tiles", "color": [1, 1, 1, 0.2]}), "overdraw-20")
    leaf = {"map": {"pattern": "leaf"}, "alpha_mode": "mask", "double_sided": True}
    yield Case("foliage", one_node(shape="quad", size=0.12, material=leaf, merge=True,
                                   scatter={"count": 10_000, "size": [4, 2.4, 2], "turn": 180}))
    yield Case("msaa", props() | {"output.msaa": 4})
    yield Case("lights-6", lights(6), "props")
    yield Case("lights-64", lights(64), "props")
    yield Case("shadow-sun", props() | SHADOWS)
    yield Case("shadow-spot", lights(1, type="spot") | SHADOWS, "shadow-sun")
    yield Case("shadow-point", lights(1) | SHADOWS, "shadow-sun")
    yield Case("shadow-soft", lights(1, type="directional", intensity=1, softness=4) | SHADOWS,
               "shadow-sun")
    yield Case("god-rays", props() | GOD_RAYS)
    yield Case("god-rays-720p", props() | GOD_RAYS | {"output.size": [1280, 720]})
    yield scene_case("sunbeams", SOURCE / "scenes/sunbeams.toml")
    yield Case("god-rays-spot", lights(1, type="spot") | GOD_RAYS, "god-rays")


def shader_cases() -> Iterator[Case]:
    for path in sorted(SOURCE.glob("src/shaders/*.cpp")):
        text = path.read_text()
        for name in re.findall(r'BITSAL_SHADER\("([\w-]+)"', text):
            use: Scene = {"screen_passes": [{"shader": name}]}
            if name == "outline":
                passes = [{"shader": name, "cull": "front"}, {"shader": "blinn-phong"}]
                use = {"output.shader": None, "materials.tiled": {"map": "tiles", "passes": passes}}
            elif " fragment(" in text:
                use = {"output.shader": name}
            elif " deform(" in text:
                use = {"materials.tiled": {"map": "tiles", "deformers": [name]}}
            if name != PLAIN["output.shader"]:
                yield Case(f"shader-{name}", props() | use,
                           "" if name in ("normals", "unlit") else "props")
    yield Case("shader-user", props() | {"output.shader": str(USER_SHADER)}, "props")


def scene_case(name: str, path: Path) -> Case:
    """A scene file as it is. That is 1280 x 720, unless it says otherwise."""
    return Case(name, {"format": 1, "extends": str(path)}, "god-rays-720p", path.parent)


def model_case(path: Path, bounds: dict[str, list[float]]) -> Case:
    """A user's model with a shadow, from where its bounding sphere fills the picture."""
    center = [(low + high) / 2 for low, high in zip(bounds["min"], bounds["max"])]
    size = math.dist(bounds["min"], bounds["max"])
    eye = [at + size * offset for at, offset in zip(center, (0.4, 0.3, 0.75))]
    return Case(path.name, one_node(model=str(path)) | SHADOWS | {
        "camera.eye": eye, "camera.target": center, "camera.near": size / 10,
        "camera.far": size * 2}, root=path.parent)


def generated_cases() -> list[Case]:
    return [*geometry_cases(), *pixel_cases(), *shader_cases()]
