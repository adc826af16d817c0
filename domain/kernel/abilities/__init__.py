"""The interpreter of the ability language, whose data is in `model/abilities`.

A ruleset supplies `AbilityRules`, reads its stats through a `Scene`, and opens moments for triggers.
"""
