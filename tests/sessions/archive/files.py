"""Getting files in and out through the API, and taking an archive apart."""

import json
from io import BytesIO
from zipfile import ZIP_DEFLATED, ZipFile


def download(person, path):
    response = person.send("GET", path)
    assert response.status_code == 200, response.content
    return response.getvalue() if hasattr(response, "getvalue") else response.content


def export(person, campaign):
    return download(person, f"campaigns/{campaign}/export/")


def import_campaign(person, content, expect=201):
    return person.call("POST", "campaigns/import/", content, expect)


def import_character(person, content, expect=201):
    return person.call("POST", "characters/import/", content, expect)


def unzipped(content):
    with ZipFile(BytesIO(content)) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def zipped(files, method=ZIP_DEFLATED):
    file = BytesIO()
    with ZipFile(file, "w", method) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return file.getvalue()


def rows_in(content):
    return [json.loads(line) for line in content.splitlines()]


def as_lines(rows):
    return "".join(f"{json.dumps(row)}\n" for row in rows).encode()


def edited(content, name, edit):
    """The archive after `edit` has changed one file's rows, or the manifest, in place."""
    files = unzipped(content)
    whole = name.endswith(".json")
    rows = json.loads(files[name]) if whole else rows_in(files[name])
    edit(rows)
    return zipped(files | {name: as_lines([rows] if whole else rows)})
