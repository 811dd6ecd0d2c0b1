"""The window. Private: programs use tablekeeper.engine or the command line."""
