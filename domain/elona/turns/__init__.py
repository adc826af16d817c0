"""Who acts when: surprise, initiative, turns and rounds."""
