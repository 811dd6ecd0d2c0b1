"""Maps: their editor, their key, and the players' view of one."""
