"""Times bitsal beside Mesa's llvmpipe and prints Markdown tables, worst row first.

docs/performance.md describes the method.
"""
import argparse
import json
import shlex
import sys
from fnmatch import fnmatchcase
from pathlib import Path

import scenes
import tables
from measure import Bench, Failure, run


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="./dev bench", description=__doc__)
    parser.add_argument("names", nargs="*", metavar="NAME|MODEL",
                        help="rows to measure, with * for any text, and models or scenes to add; "
                        "default: every row")
    parser.add_argument("--list", action="store_true", help="only print the rows' names")
    parser.add_argument("--flags", default="", help="for bitsal, as in --flags='--simd avx2'")
    return parser.parse_intermixed_args()


def named_case(bench: Bench, path: Path) -> scenes.Case:
    if path.suffix.lower() == ".toml":
        return scenes.scene_case(path.name, path)
    facts = json.loads(run([bench.program, "info", path, "--json"]).output)
    return scenes.model_case(path, facts["bounds"])


def all_tables(bench: Bench, models: list[Path]) -> list[tables.Table]:
    own = [named_case(bench, model) for model in models]
    cases = {case.name: case for case in scenes.generated_cases() + own}
    threaded = [cases[name] for name in ("sunbeams", "triangles-1m", "nodes-50k", "skin")] + own
    return [*tables.frame_tables(bench, cases), tables.growth_table(bench, cases),
            tables.thread_table(bench, threaded), tables.process_table(bench, cases),
            tables.f3d_table(bench, [path for path in models if path.suffix.lower() != ".toml"])]


def print_table(table: tables.Table, names: list[str]) -> bool:
    """Returns whether every row could be measured."""
    rows = []
    for name in names:
        print(f"{name}: ", end="", file=sys.stderr, flush=True)
        try:
            score, cells = table.rows[name]()
            rows.append((score, [name, *cells]))
            print(*cells, sep="  ", file=sys.stderr)
        except Failure as failure:
            print(f"failed: {failure}", file=sys.stderr)
    lines = [["Case", *table.columns], ["---"] + ["---:"] * len(table.columns),
             *(cells for _, cells in sorted(rows))]
    if rows:
        print(f"### {table.title}\n", *(f"| {' | '.join(cells)} |" for cells in lines), "",
              sep="\n", flush=True)
    return len(rows) == len(names)


def describe_machine(bench: Bench) -> str:
    case = scenes.Case("machine", next(scenes.geometry_cases()).scene)
    ours, theirs = bench.frames(case), bench.peer_frames(case)
    fields = json.loads(run(["lscpu", "--json"], LC_ALL="C").output)["lscpu"]
    cpu = next((each["data"] for each in fields if each["field"] == "Model name:"), "A CPU")
    return f"{cpu}; bitsal with {ours['simd']} on {ours['threads']} threads; {theirs['driver']}.\n"


def main() -> int:
    arguments = parse_arguments()
    files = [name for name in arguments.names if Path(name).is_file()]
    models = [Path(name).resolve() for name in files]
    if len({model.name for model in models}) < len(models):
        raise Failure("two models have the same file name; measure them in separate runs")
    bench = Bench(scenes.SOURCE / "build", shlex.split(arguments.flags))
    every_table = all_tables(bench, models)
    every_row = [name for table in every_table for name in table.rows]

    patterns = [name for name in arguments.names if name not in files]
    for pattern in patterns:
        if not any(fnmatchcase(name, pattern) for name in every_row):
            raise Failure(f"'{pattern}' is neither a file nor a row; --list prints the rows")
    chosen = [name for name in every_row
              if not arguments.names or any(fnmatchcase(name, pattern) for pattern in patterns)
              or any(name.endswith(model.name) for model in models)]
    if arguments.list:
        print(*chosen, sep="\n")
        return 0

    print(describe_machine(bench))
    measured = [print_table(table, [name for name in table.rows if name in chosen])
                for table in every_table]
    return 0 if all(measured) else 1


if __name__ == "__main__":
    try:
        sys.exit(main())
    except Failure as error:
        sys.exit(f"bench: {error}")
