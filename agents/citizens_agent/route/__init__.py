"""Routes: a case as a versioned file, and its replay under other settings."""
