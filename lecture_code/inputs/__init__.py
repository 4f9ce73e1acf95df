"""Converting and checking what users pass in, so that the printed functions need not."""
