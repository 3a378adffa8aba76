"""What the graph holds, where it lives, and the methods that compute it."""
