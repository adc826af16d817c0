"""An ability, a spell, an item or a condition in plain sentences, made from its data."""
