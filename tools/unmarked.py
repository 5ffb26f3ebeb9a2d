"""Finds words that a player would read and that no catalogue holds, since nobody marked them for translation.

In a template, any word counts. In a program, a string counts if it reads like a sentence or is plainly shown.
"""

import ast
import re
from collections.abc import Iterator
from html.parser import HTMLParser
from pathlib import Path

from django.template.base import Lexer, TokenType

from tools.messages import KEYWORDS, ROOT, sources

# The console speaks English, samples are data, and the tournaments' API answers a success with a fixed phrase.
UNTRANSLATED = re.compile(
    r"/(migrations|management|hosting)/|^wallet/books/triggers|^games/questions/bundle"
    r"|^demo/|^tournaments/api/|/checks\.py$|/monitoring/(metrics|instruments)"
)
SAME_IN_BOTH = re.compile(r"\b(Mind|Soccer|MindSoccer|MLM|API|CSV|JSON|XLSX|OK|VS|BUZZ)\b|(?<!\w)/[\w/]+")
WORD = re.compile(r"[^\W\d_]{2,}")
SENTENCE = re.compile(
    r"^\W*[A-ZÀ-Ý][a-zà-ÿ'’]*[,:]? +[a-zà-ÿ]|^[A-ZÀ-Ý][a-zà-ÿ]+ ?[.!?…]$|[a-zà-ÿ]{2} [a-zà-ÿ]{2,}[.!?…]$"
)

SHOWN_ATTRIBUTES = {"alt", "title", "placeholder", "aria-label", "aria-description", "aria-valuetext", "data-confirm"}
UNREAD_TAG = re.compile(r"(blocktranslate|comment|block(?= \w+_class$))\b")
DATE_FORMAT = re.compile(r'\|date:"[^"]*"')
SCRIPT_TOKEN = re.compile(r"""//.*|/\*[\s\S]*?\*/|(["'`])((?:\\.|(?!\1)[^\\])*)\1""")
SCRIPT_SHOWS = ("toast(", "confirm(", "alert(", ".textContent = ", ".ariaLabel = ", ".title = ", ".placeholder = ")
# What these are given is for whoever reads the logs, the console or the API's reference.
PYTHON_UNREAD = re.compile(r"logger\.\w+|(?!.*Validation).*Error|ImproperlyConfigured|serializers\.\w+|\w+Serializer")
PYTHON_SHOWS = re.compile(
    r"Refused|Invalid|Forbidden|NotFound|messages\.(success|info|warning|error)|(\w+\.)?(Card|Action|ValidationError)"
)
SHOWN_KEYWORDS = {"label", "verbose_name", "description"}


def in_project() -> dict[str, list[str]]:
    """By file."""
    paths = {path.relative_to(ROOT).as_posix(): path for path in [*sources(), *(ROOT / "static").rglob("*.js")]}
    return {name: found for name, path in paths.items() if not UNTRANSLATED.search(name) and (found := _in_file(path))}


def in_template(source: str) -> list[str]:
    page, skipping, found = _Page(), "", []
    for token in Lexer(source).tokenize():
        tag = token.contents if token.token_type == TokenType.BLOCK else ""
        if skipping:
            skipping = "" if tag.startswith(f"end{skipping}") else skipping
        elif unread := UNREAD_TAG.match(tag):
            skipping = unread[1]
        elif token.token_type == TokenType.TEXT:
            page.feed(token.contents)
        elif token.token_type != TokenType.COMMENT and not tag.startswith("translate "):
            quoted = re.findall(r"""(_\()?(["'])(.*?)\2""", DATE_FORMAT.sub("", token.contents))
            found += [text for marked, _, text in quoted if not marked and SENTENCE.search(text)]
            page.feed(" ")
    page.close()
    return found + page.found


def in_script(source: str) -> list[str]:
    """Scripts have no catalogue: they take their words from the page."""
    found = []
    for token in SCRIPT_TOKEN.finditer(source):
        text = re.sub(r"\$\{.*?\}", "", token[2] or "")
        if SENTENCE.search(text) or (source.endswith(SCRIPT_SHOWS, 0, token.start()) and _has_words(text)):
            found.append(text)
    return found


def in_python(source: str) -> list[str]:
    return list(_in_node(ast.parse(source), shown=False))


def _in_file(path: Path) -> list[str]:
    return {".py": in_python, ".js": in_script}.get(path.suffix, in_template)(path.read_text(encoding="utf-8"))


def _in_node(node: ast.AST, *, shown: bool) -> Iterator[str]:
    shows = isinstance(node, ast.JoinedStr) and shown
    match node:
        case ast.Expr(ast.Constant()) | ast.Assert():
            return
        case ast.Constant(str(text)) if SENTENCE.search(text) or (shown and _has_words(text)):
            yield text
        case ast.Call(function, arguments):
            name = ast.unparse(function)
            # A catalogue can only hold a text that is written out whole.
            is_marked = name in KEYWORDS and not any(isinstance(given, ast.JoinedStr) for given in arguments)
            if is_marked or PYTHON_UNREAD.fullmatch(name):
                return
            if name in KEYWORDS or PYTHON_SHOWS.fullmatch(name):
                for message in arguments[: 2 if name.startswith("messages.") else 1]:
                    if found := list(_in_node(message, shown=True)):
                        yield from found
                        return
        case ast.keyword(keyword):
            shows = keyword in SHOWN_KEYWORDS
    for child in ast.iter_child_nodes(node):
        yield from _in_node(child, shown=shows)


def _has_words(text: str) -> bool:
    return bool(WORD.search(SAME_IN_BOTH.sub("", text)))


class _Page(HTMLParser):
    def __init__(self) -> None:
        super().__init__()
        self.found: list[str] = []

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        for name, value in attrs:
            if value and (_has_words(value) if name in SHOWN_ATTRIBUTES else SENTENCE.search(value)):
                self.found.append(value)

    def handle_data(self, data: str) -> None:
        if _has_words(data):
            self.found.append(data.strip())
