"""What follows a fight."""
