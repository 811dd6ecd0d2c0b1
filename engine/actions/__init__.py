"""What a user can do to a campaign. Each function is one undo step. Private."""
