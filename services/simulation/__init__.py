"""The simulator: plays a fight many times by the real rules, and says how it tends to go."""
