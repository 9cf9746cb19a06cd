"""What `startup.py` measures with."""
