"""ytsheet2 (ゆとシートⅡ) characters and monsters, as Sword World sheets."""
