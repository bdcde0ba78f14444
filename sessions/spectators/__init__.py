"""Links that let anyone watch what is public, on a TV or over a stream."""
