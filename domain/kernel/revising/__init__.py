"""Going back: Rewind, Redo and Undo. Nothing is erased; the earlier game becomes a new commit."""
