"""Runs inside the sandbox: turns a photograph or a PDF into JPEG pages, one a line, in base64."""

import base64
import io
import pickle
import sys
from collections.abc import Iterator
from itertools import islice

from PIL import Image, ImageOps, ImageSequence

LONGEST_SIDE = 1800
MEMORY_BYTES = 2 * 2**30


def pages(data: bytes, suffix: str) -> Iterator[Image.Image]:
    if suffix == ".pdf":
        import pypdfium2

        document = pypdfium2.PdfDocument(data)
        document.init_forms()
        for page in document:
            yield page.render(scale=LONGEST_SIDE / max(page.get_size())).to_pil()
    else:
        import pillow_heif

        pillow_heif.register_heif_opener()
        picture = Image.open(io.BytesIO(data))
        # Of the formats that hold several pictures, only a scanner's are pages.
        for page in ImageSequence.Iterator(picture) if picture.format == "TIFF" else [picture]:
            page.thumbnail((LONGEST_SIDE, LONGEST_SIDE))
            yield ImageOps.exif_transpose(page)


def main() -> None:
    data, suffix, most_pages = pickle.load(sys.stdin.buffer)
    if sys.platform == "linux":
        import resource

        resource.setrlimit(resource.RLIMIT_AS, (MEMORY_BYTES, MEMORY_BYTES))
    for page in islice(pages(data, suffix), most_pages):
        # Ink on a clear background would otherwise come out black on black.
        paper = Image.alpha_composite(Image.new("RGBA", page.size, "white"), page.convert("RGBA"))
        jpeg = io.BytesIO()
        paper.convert("RGB").save(jpeg, "JPEG", quality=80)
        print(base64.b64encode(jpeg.getvalue()).decode("ascii"), flush=True)
    print("done", flush=True)


if __name__ == "__main__":
    main()
