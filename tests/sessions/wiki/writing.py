from tests.characters.pictures import picture


def write(person, table, title="Café", expect=None, **more):
    """The new page's path in the API."""
    made = person.post(table.path("pages/"), expect, title=title, **more)
    return made if expect else f"pages/{made['id']}/"


def id_of(path):
    return path.split("/")[1]


def titles(person, table, query=""):
    return [page["title"] for page in person.get(table.path(f"pages/?{query}"))["results"]]


def upload(person, page, size=(200, 100), expect=None):
    return person.call("POST", f"{page}pictures/", picture(size), expect)
