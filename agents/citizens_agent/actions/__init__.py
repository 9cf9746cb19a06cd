"""What the calls did. Nothing here sees a reply."""
