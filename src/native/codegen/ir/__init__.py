"""The instruction list, on which fields and machines meet."""
