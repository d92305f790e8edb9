"""Email that players have asked for: confirming an address, the queue, and sending from it."""
