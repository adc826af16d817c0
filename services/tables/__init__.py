"""What a table keeps: seats, play sessions, content, its library and pictures."""
