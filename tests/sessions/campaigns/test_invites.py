import html
import re

from tests.sessions.archive.files import download


def links(response, start):
    found = re.findall(r'<a [^>]*href="([^"]*)"', response.text)
    return {html.unescape(link) for link in found if link.startswith(start)}


def test_an_invite_survives_every_turn_between_logging_in_and_signing_up(table, client):
    join = f"/join/{table.invite}/"
    seen, ahead = set(), {join}
    while ahead:
        seen.add(address := ahead.pop())
        assert table.invite in address
        page = client.get(address)
        if address.startswith("/signup/"):
            assert f'name="invite_code" value="{table.invite}"' in page.text
        ahead |= links(page, ("/login/", "/signup/")) - seen
    assert seen == {join, f"/login/?next={join}", f"/signup/?invite={table.invite}"}


def test_other_ways_to_the_login_carry_no_invite(db, client):
    for query in ("", "?next=/account/", "?next=/nowhere"):
        assert links(client.get(f"/login/{query}"), "/signup/") == {"/signup/"}


def test_the_gm_is_told_that_a_link_still_admits_a_removed_member(table):
    def warned():
        flags = [one["predates_removal"] for one in table.gm.get(table.path("invites/"))["results"]]
        page = table.gm.page(f"/campaigns/{table.id}/settings/")
        assert page.count("was removed may still have this link") == sum(flags)
        return flags

    table.fellow.delete(table.path(f"members/{table.fellow.id}/"))
    leaving = table.co_gm()
    leaving.delete(table.path(f"members/{leaving.id}/"))
    assert warned() == [False]
    table.gm.delete(table.path(f"members/{table.player.id}/"))
    table.gm.post(table.path("invites/"))
    assert warned() == [False, True]


def test_those_invited_to_a_moved_campaign_are_told_what_stayed_behind(table, moth):
    copy = table.gm.call("POST", "campaigns/import/", download(table.gm, table.path("export/")))
    told = "stay behind"
    assert told in table.player.page(f"/join/{copy['invite_code']}/")
    assert told not in table.stranger.page(f"/join/{table.invite}/")


def test_an_importer_is_told_that_a_characters_history_stays_behind(table):
    assert "Its log and the earlier versions of its texts stay behind" in table.player.page("/")
