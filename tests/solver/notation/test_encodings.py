import contextlib
import io
import os
from concurrent.futures import ThreadPoolExecutor

import pytest
from hypothesis import given
from hypothesis import strategies as st

from solver import InvalidBoardError
from solver.notation import read_board
from solver.notation.text import decode, stream_lines

ENCODINGS = [
    *(("", name) for name in ("utf-8", "utf-16-le", "utf-16-be", "cp1252")),
    *(("\ufeff", f"utf-{name}") for name in ("8", "16-le", "16-be", "32-le", "32-be")),
]
TEXTS = [
    "Rätsel für Zoë\n8 6 7\n2 5 4\n3 0 1\n",
    "8\xa06\xa07\n2\xa05\xa04\n3\xa00\xa01",
    "3×3\n8 6 7 2 5 4 3 0 1",
    "8,“6”,“7”\n2,5,4\n3,0,1",
    *(f"8 6 7\r\n2 5 4\r\n3 {blank} 1" for blank in "–—•·"),
]


@pytest.mark.parametrize(("mark", "encoding"), ENCODINGS)
def test_each_encoding_is_read_whole_and_streamed(mark, encoding):
    for text in TEXTS:
        content = (mark + text).encode(encoding)
        assert decode(content) == text
        assert read_board(content).tiles == (8, 6, 7, 2, 5, 4, 3, 0, 1)
        streamed = "\n".join(line.text for line in stream_lines(io.BytesIO(content)))
        assert read_board(streamed).tiles == (8, 6, 7, 2, 5, 4, 3, 0, 1)


def test_a_windows_letter_among_the_tiles_is_named():
    with pytest.raises(InvalidBoardError, match="'é' is not a tile"):
        read_board("8 6 7\n2 5 4\n3 é 1".encode("cp1252"))


@pytest.mark.parametrize(("mark", "encoding"), ENCODINGS)
def test_a_pipe_gives_each_line_before_the_next_is_written(mark, encoding):
    reading, writing = os.pipe()
    # The writer closes first, which frees a reader that is still waiting.
    with (
        os.fdopen(reading, "rb") as pipe,
        ThreadPoolExecutor(1) as pool,
        os.fdopen(writing, "wb", buffering=0) as writer,
    ):
        lines = stream_lines(pipe)
        for number, start in enumerate([mark, ""], 1):
            writer.write(f"{start}1 2 3 0\n".encode(encoding))
            assert pool.submit(next, lines).result(timeout=30)[:2] == (number, "1 2 3 0")


@given(st.sampled_from(ENCODINGS), st.binary())
def test_damaged_text_raises_no_decoding_error(marked, damage):
    mark, encoding = marked
    content = f"{mark}1 2".encode(encoding) + damage
    list(stream_lines(io.BytesIO(content)))
    with contextlib.suppress(InvalidBoardError):
        read_board(content)
