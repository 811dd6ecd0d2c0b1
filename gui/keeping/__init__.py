"""Keeping a campaign safe: backups, copies, history, the trash and a file in trouble."""
