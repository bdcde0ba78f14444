from accounts.models import Token, User
from endpoints.joins import Join
from sessions.core.access import SEAT, SEATS


def fields_of(row):
    """With their types, since 1 equals True."""
    if row is None:
        return None
    values = {field.name: getattr(row, field.attname) for field in row._meta.concrete_fields}
    return {name: (type(value), value) for name, value in values.items()}


def rows_of(seat):
    rows = [seat, seat.character, seat.character.owner, seat.campaign, seat.session, seat.last_roll]
    return list(map(fields_of, rows))


def test_a_seat_is_read_as_the_orm_reads_it(table, moth, django_assert_num_queries):
    lone = table.player.post("characters/", system="ghouls", name="Ёж", sheet={})["id"]
    table.open_session(moth)
    table.player.act(moth, "ghouls.check", attribute="grace", label="Прыжок")
    for character, missing in [(moth, 0), (lone, 3)]:
        with django_assert_num_queries(1):
            rows = rows_of(SEAT.one(character_id=character))
        assert rows == rows_of(SEATS.get(pk=character))
        assert rows.count(None) == missing
    assert SEAT.one(character_id="nobody") is None


def test_a_token_is_read_as_the_orm_reads_it(table):
    token = Token.objects.get(user=table.gm.id)
    joined = Join(Token, user=Join(User)).one(digest=token.digest)
    assert (fields_of(joined), fields_of(joined.user)) == (fields_of(token), fields_of(token.user))
