"""What clients read of a Sword World fight."""
