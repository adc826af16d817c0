"""Routes for a table and what it keeps: seats, content, sheets, pictures and webhooks."""
