"""Between a typed line and a command. The words come from the ruleset and the fight."""
