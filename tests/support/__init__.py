"""What tests need to run real servers and to talk to them."""
