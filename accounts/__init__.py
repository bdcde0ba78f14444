"""Users, guests, and the ways they prove who they are."""
