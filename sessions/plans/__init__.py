"""Plans: games that GMs announce, and players sign up for."""
