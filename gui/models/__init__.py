"""Qt models: immutable rows read from the campaign, and edits passed on to actions."""
