"""A campaign's pages: places, people, factions and handouts, with their pictures and links."""
