"""Where a page's links lead for one viewer, and which pages lead here.

A link goes by its name. Texts are never rewritten: when a thing is renamed, the links that
named it are bound to its id.
"""

from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping
from typing import Literal

from django.db.models import Q
from django.urls import reverse

from endpoints.answers import Answer
from sessions.core.models import Seat
from sessions.core.roles import Roster
from sessions.wiki.library import Library
from sessions.wiki.models import Link, Page
from sessions.wiki.syntax import key_of, keys_in


class Target(Answer):
    kind: Literal["page", "character"]
    id: str
    title: str

    @property
    def url(self) -> str:
        return reverse("page" if self.kind == "page" else "sheet", args=[self.id])


# By a page's id, and by whether it is for its secret texts: each key's target.
Leads = dict[tuple[str, bool], dict[str, Target]]


def leads_of(links: Iterable[Link], library: Library) -> Leads:
    """Those that lead to something that the viewer may see. A page comes before a character."""
    leads: Leads = defaultdict(dict)
    if not (links := list(links)):
        return leads
    keys, bound = {link.key for link in links}, {link.target for link in links}
    pages = library.readable.filter(Q(key__in=keys) | Q(id__in=bound)).order_by("id")
    targets = [Target(kind="page", id=pk, title=t) for pk, t in pages.values_list("id", "title")]
    targets += [Target(kind="character", id=pk, title=t) for pk, t in library.characters.items()]
    by_id = {target.id: target for target in targets}
    by_key = {key_of(target.title): target for target in reversed(targets)}
    for link in links:
        if target := by_id.get(link.target) or by_key.get(link.key):
            leads[link.page_id, link.secret][link.key] = target
    return leads


def leads_from(page_ids: Collection[str], library: Library) -> Leads:
    return leads_of(Link.objects.filter(page__in=page_ids), library)


def backlinks(target_id: str, name: str, library: Library) -> list[Target]:
    """The pages that lead to this one, or to this character, in a text that the viewer reads."""
    naming = Link.objects.filter(Q(target=target_id) | Q(key=key_of(name)))
    links = naming.filter(page__campaign=library.campaign_id).exclude(page=target_id)
    leading = {
        (page_id, secret, key)
        for (page_id, secret), targets in leads_of(links, library).items()
        for key, target in targets.items()
        if target.id == target_id
    }
    if not leading:
        return []
    ids = {page_id for page_id, secret, _key in leading if not secret}
    for note in library.notes_on(*(page_id for page_id, secret, _key in leading if secret)):
        if any((note.subject_id, True, key) in leading for key in keys_in(note.text)):
            ids.add(note.subject_id)
    pages = library.readable.filter(id__in=ids).order_by("key")
    return [
        Target(kind="page", id=pk, title=title) for pk, title in pages.values_list("id", "title")
    ]


def relink(page: Page, *texts: str, secret: bool = False) -> bool:
    """Bring the links of its text, or of its secret texts, up to date. Says if they changed."""
    links, keys = page.links.filter(secret=secret), keys_in("\n".join(texts))
    old = set(links.values_list("key", flat=True))
    links.filter(key__in=old - keys).delete()
    Link.objects.bulk_create(Link(page=page, secret=secret, key=key) for key in keys - old)
    return keys != old


def bind(roster: Roster, target_id: str, old: str, new: str) -> None:
    """Before a rename. A link is bound only if it leads there for whoever wrote it.

    Otherwise a player's guess at a secret name would one day give away whose name it was.
    """
    if key_of(old) == key_of(new):
        return
    loose = Link.objects.filter(page__campaign=roster.campaign_id, key=key_of(old), target="")
    gms = [user for user, gm in roster.is_gm.items() if gm]
    by_writer: dict[str, list[Link]] = defaultdict(list)
    for link in loose.select_related("page").defer("page__text", "page__words"):
        author = link.page.author_id or ""
        own = not (link.page.by_gm or link.secret) and author in roster.is_gm
        for writer in [author] if own else gms:
            by_writer[writer].append(link)
    for writer, links in by_writer.items():
        leads = leads_of(links[:1], Library(roster.campaign_id, roster.viewer(writer)))
        if any(t.id == target_id for targets in leads.values() for t in targets.values()):
            Link.objects.filter(id__in=[link.id for link in links]).update(target=target_id)


def follow_character(seat: Seat, name: str) -> None:
    if seat.campaign_id:
        bind(Roster(seat.campaign_id), seat.pk, seat.character.name, name)


def outdated(links: Mapping[str, Target], library: Library) -> dict[str, Target]:
    """Those that follow a renamed thing, though something else now has the name."""
    bound = {key: target for key, target in links.items() if key != key_of(target.title)}
    taken = leads_of((Link(page_id="", secret=False, key=key) for key in bound), library)["", False]
    return {key: target for key, target in bound.items() if key in taken}
