"""The whole moves that a page can offer, a kind to a module. `offers.py` gathers and ranks them."""
