"""What a notebook needs and the mathematics does not: source listings, checks, live figures."""
