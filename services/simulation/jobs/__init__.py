"""Simulations on a server: started by one request, and read, cancelled or replayed by later ones."""
