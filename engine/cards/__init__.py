"""What cards say and where they lie on the paper, as plain data. Private."""
