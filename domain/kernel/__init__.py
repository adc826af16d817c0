"""What every rule system stands on: dice, the grid, the agenda, prompts and secrecy."""
