"""The citizen's own case in the page. It loads with the `chat` pack."""
