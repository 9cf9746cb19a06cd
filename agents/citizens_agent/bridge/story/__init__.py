"""The story. When the site is built, the agents run every case that a reader's choices can lead to.

So a choice is answered at once, on any connection, and none of it touches the reader's record.
"""
