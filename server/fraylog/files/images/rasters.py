"""Decodes an image into a scratch file, which takes the place of 3 to 8 bytes of memory for each pixel."""

import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from math import prod
from mmap import ACCESS_READ, MADV_DONTNEED, mmap
from tempfile import TemporaryFile
from typing import IO, Any, NamedTuple

from PIL import Image

_RELEASE_EVERY_S = 0.002
_ZEROS = bytes(2**20)


class Plan(NamedTuple):
    """A decoder that writes into a given array, and the array that it needs."""

    decode: Callable[..., Any]
    shape: tuple[int, ...]
    sample_bytes: int = 1


def plan_for(image: Image.Image, head: bytes) -> Plan | None:
    """`image` is open but not decoded, and `head` is the start of its file. None leaves it to Pillow."""
    import imagecodecs  # With numpy it is slow to import, and only the process for uploads needs it.

    rows_and_columns, alpha = image.size[::-1], image.has_transparency_data
    shape: tuple[int, ...] = (*rows_and_columns, 3 + alpha)
    match image.format:
        case "PNG":
            bits, colour_type = head[24:26]
            if colour_type in (0, 4):
                shape = (*rows_and_columns, 2) if alpha else rows_and_columns
            return Plan(imagecodecs.png_decode, shape, 2 if bits == 16 else 1)
        case "JPEG" if image.mode == "RGB":
            return Plan(partial(imagecodecs.jpeg8_decode, outcolorspace="RGB"), shape)
        case "WEBP" if not getattr(image, "is_animated", False):
            return Plan(partial(imagecodecs.webp_decode, hasalpha=alpha), shape)
        case "AVIF":
            return Plan(partial(imagecodecs.avif_decode, index=0), shape)
    return None


class Raster:
    """Decoded pixels in a file that is mapped into memory. The system keeps them in its cache while it has room."""

    def __init__(self, file: IO[bytes], plan: Plan) -> None:
        """Raises whatever the decoder raises, also for a rare kind of image that does not fit the plan."""
        import numpy as np

        size_bytes = prod(plan.shape) * plan.sample_bytes
        with TemporaryFile() as scratch:
            # A full disk is an error here, but would kill the process once the file is mapped.
            for start in range(0, size_bytes, len(_ZEROS)):
                scratch.write(_ZEROS[: size_bytes - start])
            scratch.flush()
            self._mapped = mmap(scratch.fileno(), 0)
        self._samples = np.frombuffer(self._mapped, f"u{plan.sample_bytes}").reshape(plan.shape)
        encoded = mmap(file.fileno(), 0, access=ACCESS_READ)
        with _releasing(encoded, self._mapped):
            plan.decode(encoded, out=self._samples)
        self.size = (plan.shape[1], plan.shape[0])

    def crop(self, box: tuple[int, int, int, int]) -> Image.Image:
        left, top, right, bottom = box
        samples = self._samples[top:bottom, left:right]
        piece = Image.fromarray((samples >> 8).astype("u1") if samples.itemsize == 2 else samples.copy())
        self._mapped.madvise(MADV_DONTNEED)
        return piece


@contextmanager
def _releasing(*mappings: mmap) -> Iterator[None]:
    """Keeps handing the pages that a decoder has touched back to the system. Their contents stay in the files."""
    done = threading.Event()

    def release() -> None:
        while not done.wait(_RELEASE_EVERY_S):
            for each in mappings:
                each.madvise(MADV_DONTNEED)

    thread = threading.Thread(target=release)
    thread.start()
    try:
        yield
    finally:
        done.set()
        thread.join()
