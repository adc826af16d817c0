"""Things in hand, in the pack and on the ground."""
