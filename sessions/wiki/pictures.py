"""A page's pictures. One is seen only by those who read a text that shows it."""

from django.conf import settings
from django.db.models import Sum
from django.http import HttpResponseBase
from django.urls import reverse
from pydantic import Field

from characters.markup import PICTURE, Drawn
from characters.models import portrait_digest
from characters.portraits import size_of_portrait
from endpoints.answers import Answer, Listing
from endpoints.errors import TooLarge
from endpoints.files import FIELD, MB
from endpoints.operations import Call, operation
from endpoints.writes import notify
from rules.refusals import NotFound, Refusal
from rules.refusals import gettext_noop as _
from sessions.core.pictures import GIVES_PICTURE, give_picture, takes_picture
from sessions.wiki.library import Library, find_page, lock_page
from sessions.wiki.models import Page, Picture
from sessions.wiki.syntax import pictures_in

SIDE = 2560
# As it is stored. An archive's importer reads no larger file.
MAX_BYTES = 8 * MB
MAX_PICTURES = 100


class ShownPicture(Answer):
    id: str
    width: int
    height: int
    markdown: str = Field(description="Put this in `text` or `gm_text` to show it there.")


def _show(picture: Picture) -> ShownPicture:
    size = {"width": picture.width, "height": picture.height}
    return ShownPicture(id=picture.name, markdown=f"![]({PICTURE}{picture.name})", **size)


def pictures_of(page: Page, library: Library) -> list[Picture]:
    """Those in the texts that the viewer reads, and their own uploads. Without the images."""
    pictures = list(page.pictures.defer("image").order_by("id"))
    notes = library.notes_on(page.id) if pictures else []
    named = pictures_in("\n".join([page.text, *(note.text for note in notes)]))
    uploader = library.viewer.user_id if library.may_edit(page) else ""
    return [each for each in pictures if each.name in named or each.uploader_id == uploader]


def image_of(picture: Picture) -> bytes:
    return bytes(Picture.objects.values_list("image", flat=True).get(id=picture.id))


def drawn(picture: Picture) -> Drawn:
    src = reverse("do:get_page_picture", args=[picture.page_id, picture.name])
    return Drawn(picture.name, src, picture.width, picture.height)


def picture_from(image: bytes, page_id: str, name: str, uploader_id: str) -> Picture:
    width, height = size_of_portrait(image)
    where = {"page_id": page_id, "name": name, "uploader_id": uploader_id}
    return Picture(**where, width=width, height=height, size=len(image), image=image)


def _store(page: Page, image: bytes, name: str, library: Library) -> Picture:
    held = Picture.objects.filter(page__campaign=page.campaign_id).aggregate(all=Sum("size"))
    if (held["all"] or 0) + len(image) > settings.PICTURES_LIMIT:
        message = _(
            "A campaign's pages can hold %(limit)s MB of pictures. "
            "Delete some, or ask the server's operator to raise SHIRMA_PICTURES_MB."
        )
        raise Refusal("too_many_pictures", message, limit=settings.PICTURES_LIMIT // MB)
    if page.pictures.count() >= MAX_PICTURES:
        message = _("A page holds at most %(limit)s pictures.")
        raise Refusal("too_many_pictures", message, limit=MAX_PICTURES)
    picture = picture_from(image, page.id, name, library.viewer.user_id)
    picture.save()
    return picture


def copy_pictures(page: Page, text: str, library: Library) -> None:
    """A text that is pasted from another page brings its pictures, if the writer sees them."""
    if not (named := pictures_in(text)):
        return
    wanted = named - set(page.pictures.values_list("name", flat=True))
    holding = Picture.objects.filter(page__campaign=page.campaign_id, name__in=wanted)
    for other in library.readable.filter(id__in=holding.values("page")) if wanted else ():
        for picture in pictures_of(other, library):
            if picture.name in wanted:
                wanted.remove(picture.name)
                _store(page, image_of(picture), picture.name, library)


def _find(page: Page, library: Library, name: str) -> Picture:
    for picture in pictures_of(page, library):
        if picture.name == name:
            return picture
    raise NotFound


@operation("GET pages/{page_id}/pictures/", page="edit_page")
def list_page_pictures(call: Call, page_id: str) -> Listing[ShownPicture]:
    """The pictures in the texts that you read, and those that you have uploaded."""
    return Listing(results=list(map(_show, pictures_of(*find_page(call.user, page_id)))))


@operation("GET pages/{page_id}/pictures/{picture_id}/", page="page", gives=GIVES_PICTURE)
def get_page_picture(call: Call, page_id: str, picture_id: str) -> HttpResponseBase:
    """One of them."""
    picture = _find(*find_page(call.user, page_id), picture_id)
    return give_picture(call, picture.name, lambda: image_of(picture))


@operation("POST pages/{page_id}/pictures/", status=201, takes=takes_picture(SIDE), logged=True)
def add_page_picture(call: Call, upload: bytes, page_id: str) -> ShownPicture:
    """Upload any file that would do for a portrait. It keeps up to 2560 pixels a side.

    Nobody else sees it until a text that they read shows it.
    """
    page, library = lock_page(call.user, page_id)
    if len(upload) > MAX_BYTES:
        raise TooLarge(MAX_BYTES, FIELD)
    same = page.pictures.filter(name=(name := portrait_digest(upload))).defer("image").first()
    notify(page.id)
    return _show(same or _store(page, upload, name, library))


@operation("DELETE pages/{page_id}/pictures/{picture_id}/", logged=True)
def remove_page_picture(call: Call, page_id: str, picture_id: str) -> None:
    """Delete a picture for good."""
    _find(*lock_page(call.user, page_id), picture_id).delete()
    notify(page_id)
