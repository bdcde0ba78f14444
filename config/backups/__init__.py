"""One file that holds a whole server, and that either kind of database can be filled from."""
