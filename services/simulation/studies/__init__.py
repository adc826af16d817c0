"""The questions that runs answer: how a fight goes, what balances it, and where it turned."""
