"""The rules inside the app: a reference, charts of odds, and links to them from play."""
