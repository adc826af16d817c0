"""How a command runs: it is admitted, adds steps to the agenda, and may stop at a prompt."""
