"""Records the README's animation from lesson 0 in JupyterLab: python -m tests.browser.animation"""

import io
import tempfile
from pathlib import Path

from PIL import Image

from tests.browser.lab import open_notebook
from tests.browser.server import PROJECT, chromium, copy_course, jupyter


def record(view):
    shots, milliseconds = [], []

    def shoot(duration):
        shots.append(Image.open(io.BytesIO(view.wait().node.screenshot())).convert("RGB"))
        milliseconds.append(duration)

    shoot(1500)
    view.button("fall, then rise").click()
    shoot(700)
    for _ in range(41):
        view.press("ArrowRight", times=3)
        shoot(90)
    view.type("0.02").number().blur()
    shoot(2500)
    return shots, milliseconds


if __name__ == "__main__":
    with (
        tempfile.TemporaryDirectory() as folder,
        jupyter(copy_course(Path(folder))) as server,
        chromium() as browser,
        open_notebook(browser, server, "notebooks/00_start_here.ipynb") as lab,
    ):
        shots, milliseconds = record(lab.run_all().view(lab.cell_with("explore.dial")))
    palette = shots[-1].quantize(128, Image.Quantize.FASTOCTREE)
    first, *rest = (shot.quantize(palette=palette, dither=Image.Dither.NONE) for shot in shots)
    first.save(
        PROJECT / "docs/explorer.gif",
        save_all=True,
        append_images=rest,
        duration=milliseconds,
        loop=0,
    )
