"""What clients read of a fight: its views, legal actions and previews."""
