"""One module for each row of the table. Its `measure(run)` yields findings."""
