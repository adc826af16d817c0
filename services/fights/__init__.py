"""Reading fights: the cache, past versions, history and stored projections."""
