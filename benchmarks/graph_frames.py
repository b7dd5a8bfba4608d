"""How long the graph page takes to draw a frame at 5,000 nodes: `python -m benchmarks.graph_frames [WORKSPACE]`.

It needs Playwright, and `chromium` on PATH.
"""

import math
import shutil
import statistics
import subprocess
import sys
import tempfile
from pathlib import Path

from playwright.sync_api import sync_playwright

from benchmarks import repository
from benchmarks.corpus import pages, read_workspace
from benchmarks.generate import generate
from benchmarks.scale import scale

NODES = 5_000
# Pans for 120 frames, and gives the time from each frame to the next.
PAN = """async zoom => {
  const picture = document.querySelector("[data-graph]").picture
  const frame = () => new Promise(requestAnimationFrame)
  document.querySelector("[data-fit]").click()
  picture.zoom(zoom)
  const times = [await frame()]
  while (times.length <= 120) {
    picture.pan(2, 1)
    times.push(await frame())
  }
  return [picture.nodes.length, picture.edges.length, times.slice(1).map((time, index) => time - times[index])]
}"""


def main() -> None:
    corpus = read_workspace(Path(sys.argv[1])) if sys.argv[1:] else generate()
    with tempfile.TemporaryDirectory(prefix="benchmark-") as scratch, sync_playwright() as playwright:
        project, site = Path(scratch, "project"), Path(scratch, "site")
        repository.create(project, scale(corpus, math.ceil(NODES / len(pages(corpus)))))
        build = [sys.executable, "-m", "agentfs_wiki", "build", "--no-fail", "--no-user", "-d", str(site)]
        subprocess.run(build, cwd=project, check=True)
        browser = playwright.chromium.launch(
            executable_path=shutil.which("chromium"), args=["--allow-file-access-from-files"]
        )
        page = browser.new_page(viewport={"width": 1400, "height": 900})
        page.goto((site / "graph/index.html").as_uri())
        page.wait_for_selector(".afw-graph canvas")
        for zoom in (1, 4, 16):
            nodes, edges, times = page.evaluate(PAN, zoom)
            median, slow = statistics.median(times), statistics.quantiles(times, n=20)[-1]
            print(f"{nodes} nodes, {edges} edges, zoom ×{zoom}: median {median:.1f} ms, 95th percentile {slow:.1f} ms")


if __name__ == "__main__":
    main()
