"""What all games share. Rules read a campaign and propose; they never write. Private."""
