#!/usr/bin/env python3
"""Prints in Markdown how the command scales on a tree, and how fast its slow paths are.

Times are by the wall clock and include starting the process, so the machine must be idle.
"""

import os
import random
import shutil
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
DATA = Path(os.environ.get("U8X_TEST_DATA", ROOT.parent / "shared" / "data"))
U8X = str(ROOT / "dist" / "u8x")
FILES = 2000
ROUNDS = 3
SCALING_TARGET = 1.7

# Prints the bytes a second that mb_strtoupper takes of standard input.
UNIT = """
$text = substr(stream_get_contents(STDIN), 0, 1 << 20);
for ($best = INF, $round = 0; $round < 9; $round++) {
    $start = hrtime(true);
    mb_strtoupper($text);
    $best = min($best, hrtime(true) - $start);
}
echo strlen($text) / $best * 1e9;
"""


def source_file(rng: random.Random, sentences: list[str]) -> str:
    """A template of some 7 KB, in which one line of four is Russian."""
    lines = ['<meta charset="@">']
    for number in range(rng.randrange(4, 56)):
        lines += [
            f"<?php foreach ($rows[{number}] as $key => $row) {{",
            "    echo htmlspecialchars($row['title']), ' ', $key;",
            "} ?>",
            f"<p>{rng.choice(sentences)}</p>",
        ]
    return "\n".join(lines) + "\n"


def write_tree(top: Path, texts: list[str], charset: str) -> None:
    shutil.rmtree(top, ignore_errors=True)
    for number, text in enumerate(texts):
        path = top / str(number % 40) / f"{number}.php"
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(text.replace("@", charset, 1).encode(charset, "ignore"))


def seconds(arguments: str, path: Path, prepare: Callable[[], None] = lambda: None) -> float:
    prepare()
    start = time.perf_counter()
    command = [U8X, *arguments.split(), str(path)]
    done = subprocess.run(command, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, check=False)
    if done.returncode not in (0, 1):
        sys.exit(f"u8x {arguments}: {done.stderr.decode()}")
    return time.perf_counter() - start


def marked(ratio: float, target: float) -> str:
    return f"{ratio:.2f}" if ratio >= target else f"**{ratio:.2f} miss**"


def print_scaling(work: Path, sentences: list[str]) -> None:
    rng = random.Random(1)
    texts = [source_file(rng, sentences) for _ in range(FILES)]
    legacy, utf8, edited = work / "legacy", work / "utf8", work / "edited"
    write_tree(legacy, texts, "windows-1251")
    write_tree(utf8, texts, "utf-8")
    size = sum(map(len, texts)) / 1e6
    print(f"\n## The command on a tree\n\n{FILES} templates, {size:.0f} MB.\n")
    print("| Command | Files in | One thread, ms | Two, ms | Ratio |")
    print("| --- | --- | --: | --: | --: |")
    for arguments, tree in [
        ("check", utf8),
        ("check", legacy),
        ("detect", legacy),
        ("convert --dry-run", legacy),
        ("convert --by-line --dry-run", legacy),
        ("convert --by-line --in-place", edited),
    ]:

        def prepare(tree: Path = tree) -> None:
            if tree == edited:
                write_tree(edited, texts, "windows-1251")

        rounds = [
            [seconds(f"{arguments} -j{threads}", tree, prepare) for threads in (1, 2)]
            for _ in range(ROUNDS)
        ]
        one, two = map(min, zip(*rounds))
        charset = "UTF-8" if tree == utf8 else "CP1251"
        ratio = marked(one / two, SCALING_TARGET)
        print(f"| `{arguments}` | {charset} | {one * 1e3:.0f} | {two * 1e3:.0f} | {ratio} |")


def print_slow_paths(work: Path, sentences: list[str]) -> None:
    prose = "\n".join(random.Random(2).choices(sentences, k=60_000))
    config = subprocess.check_output([ROOT / "php-ext/tools/install-php.sh", "8.5"], text=True)
    php = subprocess.check_output([config.strip(), "--php-binary"], text=True).strip()
    unit = float(subprocess.check_output([php, "-n", "-r", UNIT], input=prose.encode()))
    print(f"\nOne file of Russian prose. PHP 8.5's `mb_strtoupper` takes {unit / 1e6:.0f} MB/s.\n")
    print("| Command | File in | MB/s | Of `mb_strtoupper` |\n| --- | --- | --: | --: |")
    for arguments, charset, target in [
        ("check", "CP1251", 0.3),
        ("convert", "CP1251", 0.3),
        ("convert --by-line", "CP1251", 0.3),
        ("check --mojibake", "UTF-8", 0),
        ("inspect", "UTF-8", 0),
        ("inspect --json", "UTF-8", 0),
    ]:
        size = (work / "prose").write_bytes(prose.encode(charset, "ignore"))
        speed = size / min(seconds(arguments, work / "prose") for _ in range(ROUNDS))
        print(f"| `{arguments}` | {charset} | {speed / 1e6:.0f} | {marked(speed / unit, target)} |")


def main() -> None:
    russian = DATA / "sentences" / "ru.txt"
    if not russian.exists():
        sys.exit(f"no test data in {DATA}; set U8X_TEST_DATA")
    sentences = russian.read_text("utf-8").splitlines()
    with tempfile.TemporaryDirectory() as work:
        print_scaling(Path(work), sentences)
        print_slow_paths(Path(work), sentences)


if __name__ == "__main__":
    main()
