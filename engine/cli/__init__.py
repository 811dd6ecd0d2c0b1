"""The command line's grammar, and the commands that need no Qt. Private."""
