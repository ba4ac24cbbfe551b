import contextlib
import io
import os
from concurrent.futures import ThreadPoolExecutor

import pytest
from hypothesis import given
from hypothesis import strategies as st

from solver import InvalidBoardError
from solver.notation import read_board, read_puzzle
from solver.notation.text import decode, stream_lines

ENCODINGS = [
    *(("", name) for name in ("utf-8", "utf-16-le", "utf-16-be")),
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


@pytest.mark.parametrize(("title", "encoding"), [("Rätsel für Zoë", "cp1252"), ("問題１", "cp932")])
def test_a_title_in_another_encoding_does_no_harm(title, encoding):
    board = read_board(f"{title}\n8 6 7\n2 5 4\n3 0 1".encode(encoding))
    assert board.tiles == (8, 6, 7, 2, 5, 4, 3, 0, 1)
    with pytest.raises(InvalidBoardError, match="tile 8 is repeated"):
        read_board(f"{title}\n8 6 7\n2 5 4\n3 0 8".encode(encoding))


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        ("8 6 7\n2 5 4\n3 – 1", "cp1252"),
        ("８,６,７\n２,５,４\n３,□,１", "cp932"),
        ("ゴール\n1 2 3\n4 5 6\n7 8 0\nスタート\n8 6 7\n2 5 4\n3 0 1", "cp932"),
    ],
)
def test_a_board_that_needs_another_encoding_asks_for_utf_8(text, encoding):
    with pytest.raises(InvalidBoardError, match="Save it as UTF-8"):
        read_puzzle(text.encode(encoding))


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
