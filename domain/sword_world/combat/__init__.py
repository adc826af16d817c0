"""How checks, attacks, spells and damage are resolved."""
