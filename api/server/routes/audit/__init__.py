"""Routes for looking back: explanations, rulings, forks, exports and imports."""
