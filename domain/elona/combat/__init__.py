"""How checks, attacks, powers and damage are resolved."""
