"""Telling a full disk and a missing database, which the host can mend, from a fault in the code."""

import errno
import sqlite3

import psycopg
from django.db import InterfaceError, OperationalError

from rules.refusals import Refusal
from rules.refusals import gettext_noop as _


class Broken(Refusal):
    status = 500

    def __init__(self) -> None:
        super().__init__("server_error", _("The server failed. Try again in a moment."))


class NoDatabase(Refusal):
    status = 503

    def __init__(self) -> None:
        message = _("The server cannot reach its database. Try again in a moment.")
        super().__init__("no_database", message, extra={"retry_after": 2})


class DiskFull(Refusal):
    status = 507

    def __init__(self) -> None:
        message = _("The server's disk is full, so this was not done. Ask its host to make room.")
        super().__init__("disk_full", message)


def diagnose(error: BaseException | None) -> Refusal:
    causes: list[BaseException] = []
    while error is not None and error not in causes:
        causes.append(error)
        error = error.__cause__ or error.__context__
    if any(map(_out_of_room, causes)):
        return DiskFull()
    if any(isinstance(cause, OperationalError | InterfaceError) for cause in causes):
        return NoDatabase()
    return Broken()


def _out_of_room(error: BaseException) -> bool:
    if isinstance(error, OSError):
        return error.errno in (errno.ENOSPC, errno.EDQUOT)
    in_sqlite = getattr(error, "sqlite_errorcode", None) == sqlite3.SQLITE_FULL
    return in_sqlite or isinstance(error, psycopg.errors.DiskFull)
