"""Turns the page's sources and the agents into a static site, and serves it."""
