"""Who acts when: the opening, phases, turns and rounds."""
