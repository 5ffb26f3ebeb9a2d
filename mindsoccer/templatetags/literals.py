"""Django's `static`, `translate` and `url`, which keep their output when all their arguments are quoted strings.

Such tags are most of what a page renders, and they give the same text each time.
"""

import re
from collections.abc import Callable

from django.template import Context, Library, Node, defaulttags
from django.template.base import Parser, Token
from django.templatetags import i18n, static
from django.utils.translation import get_language

Compile = Callable[[Parser, Token], Node]

LITERAL = re.compile(r"""("[^"]*"|'[^']*')""")

register = Library()


class Kept(Node):
    """Lives as long as its compiled template."""

    child_nodelists = ()

    def __init__(self, node: Node, *, by_language: bool) -> None:
        self.node, self.by_language = node, by_language
        self.outputs: dict[tuple[str | None, bool], str] = {}

    def render(self, context: Context) -> str:
        key = (get_language() if self.by_language else None, context.autoescape)
        if key not in self.outputs:
            self.outputs[key] = self.node.render(context)
        return self.outputs[key]


def keeping(compile_tag: Compile, *, by_language: bool = False) -> Compile:
    def compile_kept(parser: Parser, token: Token) -> Node:
        node = compile_tag(parser, token)
        _name, *arguments = token.split_contents()
        if by_language and arguments[1:2] == ["context"]:
            del arguments[1]
        return Kept(node, by_language=by_language) if all(map(LITERAL.fullmatch, arguments)) else node

    return compile_kept


register.tag("static", keeping(static.do_static))
register.tag("translate", keeping(i18n.do_translate, by_language=True))
register.tag("url", keeping(defaulttags.url))
