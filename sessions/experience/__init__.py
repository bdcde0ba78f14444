"""Experience: the GM awards it, and players spend it on changes that the GM approves."""
