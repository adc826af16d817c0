"""Dice: formulas, where the faces come from, and how anyone can check them."""
