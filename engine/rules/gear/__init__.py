"""The rules that act on gear: using it, damage, overstuffing, action cards and crafting."""
