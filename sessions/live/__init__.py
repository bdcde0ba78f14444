"""Server-Sent Events, fed from the log."""
