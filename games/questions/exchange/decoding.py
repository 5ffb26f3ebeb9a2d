"""From bytes to text, whatever saved them."""

import codecs
import re

from django.utils.translation import gettext as _

from mindsoccer.errors import Invalid

ENCODINGS = {
    "utf-8": "UTF-8",
    "cp1252": "Windows-1252",
    "iso8859-15": "ISO 8859-15",
    "mac-roman": "Mac Roman",
    "cp850": "DOS 850",
    "cp1250": "Windows-1250",
    "cp1251": "Windows-1251",
    "cp1256": "Windows-1256",
}
# In order of likelihood. The others are only used when asked for.
GUESSED = ("cp1252", "iso8859-15", "mac-roman", "cp850")
MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
SAMPLE = 200_000
_FRENCH = re.compile(r"[éèêàâçîïôûùœ«»…°€\xa0]|(?<=\w)’|(?<!\w)[ÉÀÇÈŒ]")
_ODD = re.compile(r"(?<=[a-z])[À-ÖØ-ÞŒŠŽŸ]|(?<=[a-zA-Z])[^\x00-\x7f’\xa0–—…·À-ÖØ-öø-ÿœŒ](?=[a-zA-Z])|[\x80-\x9f\ufffd]")
# Every garbling of a Latin letter or of punctuation leaves one of these, and looking for them is quick.
_MAYBE_GARBLED = re.compile("[\x80-\x9fÂ-ÉÌÎ-ÑØÙ√¬‚≈├]|[âáïð][^\\sa-zA-Z]")


def repair(text: str) -> str:
    """Mends letters that an earlier conversion garbled: "Ã©" for "é"."""
    if not _MAYBE_GARBLED.search(text):
        return text
    import ftfy  # Slow to import, and rarely needed.

    return ftfy.fix_encoding(text)


def decode(content: bytes, encoding: str = "") -> tuple[str, list[str]]:
    """The text with `\\n` line ends, and a note if its encoding had to be guessed."""
    notes = []
    if named := _wide_encoding(content) or encoding:
        text = _strictly(content, named)
    else:
        lines = [(line, _utf8(line)) for line in content.splitlines(keepends=True)]
        if foreign := b"".join(line for line, read in lines if read is None):
            guess = _guess(foreign[:SAMPLE])
            notes.append(_("Read as %(name)s: check the accents.") % {"name": ENCODINGS[guess]})
        # Line by line, because a file that was pasted together may mix UTF-8 with something else.
        text = "".join(line.decode(guess, "replace") if read is None else read for line, read in lines)
    text = re.sub(r"\r+\n?" if "\r\r\n" in text else r"\r\n?", "\n", text.rstrip("\0\x1a"))
    if "\0" in text:
        message = _("Line %(line)d holds a null byte: this is not a text file. Save it as CSV or XLSX.")
        raise Invalid(message % {"line": text.count("\n", 0, text.index("\0")) + 1})
    text = re.sub("(?m)^(\ufeff|ï»¿)+", "", text)
    # Text copied from a chat comes between Markdown fences.
    fenced = re.fullmatch(r"```\w* *(\n.*\n)```", text.rstrip(), re.DOTALL)
    return fenced[1] if fenced else text, notes


def _wide_encoding(content: bytes) -> str:
    for mark, name in MARKS:
        if content.startswith(mark):
            return name
    start = content[:400]
    for name, zeros, others in (("utf-16-le", start[1::2], start[::2]), ("utf-16-be", start[::2], start[1::2])):
        if zeros.count(0) > len(zeros) / 2 and 0 not in others:
            return name
    return ""


def _strictly(content: bytes, encoding: str) -> str:
    try:
        return content.decode(encoding)
    except UnicodeDecodeError as error:
        line = content[: error.start].decode(encoding, "replace").count("\n") + 1
        message = _("Line %(line)d is not %(name)s text. Save the file as UTF-8.")
        raise Invalid(message % {"line": line, "name": ENCODINGS.get(encoding, encoding)}) from error


def _utf8(line: bytes) -> str | None:
    try:
        return line.decode()
    except UnicodeDecodeError:
        return None


def _guess(sample: bytes) -> str:
    def plausibility(encoding: str) -> int:
        text = sample.decode(encoding, "replace")
        other_alphabet = sum(map(len, re.findall(r"[^\x00-\x7f]{4,}", text)))
        return len(_FRENCH.findall(text)) - 3 * len(_ODD.findall(text)) - 2 * other_alphabet

    best = max(GUESSED, key=plausibility)
    if plausibility(best) < 0 and b"\0" not in sample:
        raise Invalid(_("The encoding of this file was not recognised. Choose one, or save the file as UTF-8."))
    return best
