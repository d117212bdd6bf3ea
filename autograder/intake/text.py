"""A student's bytes as source text, and what a file is when it is not that."""

import json
import re

_SIGNATURES = {
    "a PDF": rb"%PDF-",
    "a web page (HTML)": rb"(?i:(?:\xef\xbb\xbf)?\s*(?:<!doctype html|<html|<head|<body|<\?xml))",
    "a rich-text document": rb"\{\\rtf",
    "a Word or other office document": rb"PK\x03\x04|\xd0\xcf\x11\xe0",
    "a picture": rb"\x89PNG|\xff\xd8\xff|GIF8[79]a",
    "an archive other than a zip": rb"Rar!|7z\xbc\xaf|\x1f\x8b|BZh\d1AY|\xfd7zXZ|(?s:.{257})ustar[\0 ]",
}
_KINDS = {kind: re.compile(signature) for kind, signature in _SIGNATURES.items()}
_UNWRITABLE = re.compile("[\ud800-\udfff]")


def to_text(data: bytes) -> str:
    """Bytes that are not Unicode become U+FFFD, which is harmless in a comment or a string."""
    return data.decode(json.detect_encoding(data), errors="replace")


def as_source(text: str) -> str:
    """With plain newlines, and without what Python's compiler refuses even in a comment."""
    text = text.replace("\r\n", "\n").replace("\r", "\n").replace("\0", "")
    return text if text.isascii() else _UNWRITABLE.sub("\ufffd", text).lstrip("\ufeff")


def wrong_kind(data: bytes) -> str:
    """What the file is, such as "a PDF", whatever it is called. Empty if it may be code."""
    head = data[:1024]
    for kind, signature in _KINDS.items():
        if signature.match(head):
            return kind
    text = to_text(head)
    return "a binary file" if sum(map(text.count, "\0\1\2\3\4\5\6\7")) > len(text) // 100 + 1 else ""
