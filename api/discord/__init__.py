"""The Discord bot. It reaches the server only over HTTP, through `ransen_client`."""
