"""Who a request is from, and how much they may ask."""
