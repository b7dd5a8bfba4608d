"""Bytes to text, however the file was saved."""

import codecs
from typing import NamedTuple

# UTF-32 comes first: its little-endian mark starts with UTF-16's.
_MARKS = (
    (codecs.BOM_UTF32_LE, "UTF-32"),
    (codecs.BOM_UTF32_BE, "UTF-32"),
    (codecs.BOM_UTF16_LE, "UTF-16"),
    (codecs.BOM_UTF16_BE, "UTF-16"),
)
_SAMPLE = 2048


class Decoded(NamedTuple):
    text: str
    """With LF line ends and no byte order mark."""
    encoding: str
    line: int = 1
    """Where the first byte that is not UTF-8 stands."""


def decode(data: bytes) -> Decoded | None:
    """None if the data is not text."""
    if wide := _wide_encoding(data):
        return Decoded(_tidy(data.decode(wide, "replace")), wide)
    if data.count(b"\0", 0, _SAMPLE) > min(len(data), _SAMPLE) // 50 + 1:
        return None
    try:
        return Decoded(_tidy(data.decode()), "UTF-8")
    except UnicodeDecodeError as error:
        line = data.count(b"\n", 0, error.start) + 1
    # Text pasted into a UTF-8 file leaves both in one file, so only the stray bytes are read as Windows-1252.
    return Decoded(_tidy(data.decode(errors="agentfs-wiki-cp1252")), "Windows-1252", line)


def _wide_encoding(data: bytes) -> str | None:
    for mark, encoding in _MARKS:
        if data.startswith(mark):
            return encoding
    head = data[:_SAMPLE]
    if b"\0" in head:
        even, odd = head[::2].count(0), head[1::2].count(0)
        if max(even, odd) > len(head) // 8 + 1 and min(even, odd) <= max(even, odd) // 10:
            return "UTF-16LE" if odd > even else "UTF-16BE"
    return None


def _tidy(text: str) -> str:
    text = text.lstrip("\ufeff\u200b")
    if "\r" in text:
        text = text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n")
    return text.replace("\0", "\ufffd")


def _as_cp1252(error: UnicodeError) -> tuple[str, int]:
    assert isinstance(error, UnicodeDecodeError)
    return error.object[error.start : error.end].decode("cp1252", "replace"), error.end


codecs.register_error("agentfs-wiki-cp1252", _as_cp1252)
