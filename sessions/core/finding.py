"""One search over a campaign. Each feature looks through its own things, with what is here."""

import re
from dataclasses import dataclass
from functools import cached_property

from pydantic import Field

from characters.markup import markdown
from endpoints.answers import Answer
from rules.values import fold
from sessions.core.event_text import lines_of
from sessions.core.memo import Memo
from sessions.core.models import Campaign
from sessions.core.roles import Viewer
from sessions.core.searching import terms_of

# An excerpt has about so many characters before the word that was found, and after its start.
BEFORE, AFTER = 60, 180


class Found(Answer):
    kind: str = Field(description="`page`, `character`, `summary`, `gm_note` or `event`.")
    id: str = Field(description="Of a summary or a GM's note, that of what it is about.")
    title: str
    excerpt: str
    text: str = Field(description="The two together.")
    url: str = Field(description="The path of its page.")


@dataclass
class Search(Memo):
    campaign: Campaign
    viewer: Viewer
    query: str

    @cached_property
    def words(self) -> list[str]:
        return [word for word, _seq in terms_of(self.query)]

    def matches(self, *texts: str) -> bool:
        folded = fold("\n".join(texts))
        return all(word in folded for word in self.words)

    def is_hit(self, word: str) -> bool:
        folded = fold(word)
        return any(each in folded for each in self.words)

    def found(self, kind: str, id: str, title: str, text: str, url: str) -> Found:
        """`text` is Markdown, and only what the viewer may read."""
        excerpt = self._excerpt(text)
        whole = ": ".join(filter(None, [title, excerpt]))
        return Found(kind=kind, id=id, title=title, excerpt=excerpt, text=whole, url=url)

    def _excerpt(self, text: str) -> str:
        # Folding changes lengths, so the place is found in the text as it is, word by word.
        words = re.finditer(r"\S+", text) if self.is_hit(text) else ()
        at = next((word.start() for word in words if self.is_hit(word[0])), 0)
        start, end = max(0, at - BEFORE), at + AFTER
        before, after = text[start:at], text[at:end]
        if start:
            before = "…" + re.sub(r"^\S*\s*", "", before)
        if end < len(text):
            after = re.sub(r"\s+\S*$", "", after) + "…"
        return " ".join(lines_of(markdown(before + after)))
