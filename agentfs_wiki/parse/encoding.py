"""Turns a file's bytes into text."""

import codecs
import logging
from collections.abc import Callable
from typing import NamedTuple

from bs4.dammit import UnicodeDammit

# Latin-1 stands for Windows-1252 where a file has one of the five bytes that it lacks. It never fails, so the library
# never goes on to guess.
_ENCODINGS = {"utf-8": "UTF-8", "windows-1252": "Windows-1252", "iso-8859-1": "Windows-1252"}
_MARKED = {"utf-16le": "UTF-16", "utf-16be": "UTF-16", "utf-32le": "UTF-32", "utf-32be": "UTF-32"}

# The library logs a false warning for each empty file.
logging.getLogger("bs4.dammit").setLevel(logging.ERROR)


class Decoded(NamedTuple):
    text: str
    """With LF line ends and no byte order mark."""
    encoding: str


def decode(data: bytes) -> Decoded | None:
    """The text and its encoding, or None if it holds NULs, as binary data does."""
    read = UnicodeDammit(data, user_encodings=list(_ENCODINGS))
    text = read.unicode_markup or ""
    # Beautiful Soup 4.13 names no encoding for an empty file.
    return None if "\0" in text else Decoded(tidy(text), (_ENCODINGS | _MARKED)[read.original_encoding or "utf-8"])


def as_written(data: bytes) -> tuple[str, Callable[[str], bytes]]:
    """The text with its own line ends and byte order mark, and the function that turns it back into these bytes."""
    codec = str(UnicodeDammit(data, user_encodings=list(_ENCODINGS)).original_encoding)
    # A UTF-8 mark may stand before bytes of another encoding.
    mark = codecs.BOM_UTF8 if data.startswith(codecs.BOM_UTF8) else b""
    start = mark.decode()
    return start + data[len(mark) :].decode(codec), lambda text: mark + text.removeprefix(start).encode(codec)


def tidy(text: str) -> str:
    """The text with LF line ends, and without invisible characters at its start."""
    text = text.lstrip("\ufeff\u200b")
    return text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n") if "\r" in text else text
