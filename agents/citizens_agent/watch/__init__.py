"""The critic beside real work: real tools as they run, real registries, and transcripts after the fact."""

from citizens_agent.watch.live import Watch

__all__ = ["Watch"]
