"""Blanks the title, the artist and the cover written in a sound, which would give the answer to whoever saves it."""

import struct
import zlib
from collections.abc import Iterator

_ID3_HEADER = 10
_ID3V1 = 128
_APE_FOOTER = 32
_OGG_HEADER = 27
_OGG_COMMENTS = (b"\x03vorbis", b"OpusTags")
_MIRROR = bytes(int(f"{byte:08b}"[::-1], 2) for byte in range(256))


def without_tags(data: bytes, extension: str) -> bytes:
    """The same sound, byte for byte. Raises `ValueError` or `struct.error` if the file does not hold together."""
    return {"mp3": _mp3, "m4a": _m4a, "ogg": _ogg, "wav": _wav}[extension](data)


def _mp3(data: bytes) -> bytes:
    start = 0
    while data.startswith(b"ID3", start):
        flags, *digits = struct.unpack_from("5B", data, start + 5)
        size = sum((digit & 0x7F) << 7 * rank for rank, digit in enumerate(reversed(digits)))
        start += _ID3_HEADER + size + (_ID3_HEADER if flags & 0x10 else 0)
    data = data[start:].lstrip(b"\0")
    if data[-_ID3V1:].startswith(b"TAG"):
        data = data[:-_ID3V1]
    if data[-_APE_FOOTER:].startswith(b"APETAGEX"):
        size, _count, flags = struct.unpack_from("<3I", data, len(data) - 20)
        data = data[: -size - (_APE_FOOTER if flags >> 31 else 0)]
    return data


def _wav(data: bytes) -> bytes:
    kept, start = [b"WAVE"], 12
    while start + 8 <= len(data):
        name, size = struct.unpack_from("<4sI", data, start)
        if name in (b"fmt ", b"fact", b"data"):
            # A recorder that streams its file never goes back to write the size.
            body = data[start + 8 : start + 8 + size]
            kept.append(name + struct.pack("<I", len(body)) + body + bytes(len(body) % 2))
        start += 8 + size + size % 2
    return b"RIFF" + struct.pack("<I", sum(map(len, kept))) + b"".join(kept)


def _m4a(data: bytes) -> bytes:
    """In place, because the file finds its samples by their offsets."""
    blanked = bytearray(data)
    for start, end in _m4a_tags(data, 0, len(data), (b"moov", b"trak")):
        blanked[start + 4 : end] = b"free".ljust(end - start - 4, b"\0")
    return bytes(blanked)


def _m4a_tags(data: bytes, start: int, end: int, path: tuple[bytes, ...]) -> Iterator[tuple[int, int]]:
    while start + 8 <= end:
        size, name = struct.unpack_from(">I4s", data, start)
        if size < 8:
            size = struct.unpack_from(">Q", data, start + 8)[0] if size == 1 else end - start
        elif name in (b"udta", b"meta", b"uuid"):
            yield start, min(start + size, end)
        elif name in path[:1]:
            yield from _m4a_tags(data, start + 8, min(start + size, end), path[1:])
        start += max(size, 8)


def _ogg(data: bytes) -> bytes:
    """The second packet holds the comments. It keeps its length, and says that there are none."""
    blanked, start, packet, written = bytearray(data), 0, 0, 0
    empty = b""
    while packet < 2:
        (count,) = struct.unpack_from("B", data, start + _OGG_HEADER - 1)
        at = start + _OGG_HEADER + count
        for size in data[start + _OGG_HEADER : at]:
            if packet == 1:
                empty = empty or _no_comments(data[at : at + size])
                blanked[at : at + size] = empty[written : written + size].ljust(size, b"\0")
                written += size
            at += size
            packet += size < 255
        blanked[start + 22 : start + 26] = bytes(4)
        blanked[start + 22 : start + 26] = struct.pack("<I", _ogg_checksum(blanked[start:at]))
        start = at
    return bytes(blanked)


def _no_comments(packet: bytes) -> bytes:
    for name in _OGG_COMMENTS:
        if packet.startswith(name):
            # No vendor and no comment. Vorbis ends with a framing bit.
            return name + bytes(8) + (b"\x01" if name == _OGG_COMMENTS[0] else b"")
    raise ValueError("Browsers play only Vorbis and Opus in Ogg.")


def _ogg_checksum(page: bytearray) -> int:
    """zlib's CRC-32, with its bits in the other order and no inversion."""
    mirrored = zlib.crc32(page.translate(_MIRROR), 0xFFFFFFFF) ^ 0xFFFFFFFF
    return int(f"{mirrored:032b}"[::-1], 2)
