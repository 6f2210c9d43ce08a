"""Charts, and the HTML report that holds them."""
