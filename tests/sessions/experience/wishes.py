"""Things that a player may ask for, in any system."""

_NEW_ROWS = {
    "ghouls": ("add_quality", {}),
    "two_d6": ("add_skill", {"value": 1}),
    "wod": ("add_trait", {"section": "backgrounds", "dots": 1}),
}


def wish(system, number=0):
    """The body of a proposal that has no price. Each number gives another."""
    action, more = _NEW_ROWS[system]
    return {"action": f"{system}.{action}", "input": {"name": f"Мечта {number}", **more}}


def dot(trait, dots):
    return {"action": "wod.edit_trait", "input": {"trait": trait, "dots": dots}}


def inbox(person):
    return [(item["kind"], item["text"]) for item in person.get("me/inbox/")["results"]]
