"""The citizen's agent. It knows only events: no clock, no file, no socket and no world."""
