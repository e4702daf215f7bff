"""What people can do, with a class for each feature. A button and its command share a method."""
