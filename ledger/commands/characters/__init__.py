"""The verbs that add characters and change them."""
