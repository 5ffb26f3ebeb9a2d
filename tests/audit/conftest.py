import pytest

from tests.e2e.conftest import chromium, held_clock, open_page, running_server, server  # noqa: F401
from tests.e2e.pages import faults_of

# WCAG 2.2's rule, which axe leaves off unless asked.
MORE_RULES = ["target-size"]
# Words that a box too narrow for them splits over two lines. Addresses and codes are too long to count.
SPLIT_WORDS = r"""() => {
  const texts = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT), range = new Range(), split = [];
  while (texts.nextNode()) {
    for (const { 0: word, index } of texts.currentNode.data.matchAll(/(?<!\S)\p{L}{2,12}(?!\S)/gu)) {
      range.setStart(texts.currentNode, index);
      range.setEnd(texts.currentNode, index + word.length);
      if (new Set([...range.getClientRects()].map((box) => box.top)).size > 1) split.push(word);
    }
  }
  return split;
}"""


@pytest.fixture
def audit():
    """Looks at pages, and fails at the end with every fault that it met, so that one run lists them all."""
    faults = []

    def audit(page, name):
        faults.extend(f"{name}: {fault}" for fault in faults_of(page, name, more_rules=MORE_RULES))
        faults.extend(f"{name}: “{word}” is split" for word in page.evaluate(SPLIT_WORDS))

    yield audit
    assert not faults, "\n".join(faults)
