"""How `citizens-agent audit` goes through its files: which ones, on how many cores, and how far it is."""
