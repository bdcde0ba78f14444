"""Reading one's inbox."""

from endpoints.answers import Listing
from endpoints.operations import Call, operation
from sessions.core.waiting import Tables, Waiting


@operation("GET me/inbox/", page="home", tokens="trimmed", tag="accounts")
def list_inbox(call: Call) -> Listing[Waiting]:
    """What waits for you in all your campaigns. An item goes when it is dealt with."""
    token = call.actor.token
    return Listing(results=Tables(call.user, token.campaign if token else None).waiting())
