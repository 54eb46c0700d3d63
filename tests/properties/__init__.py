"""What is true of every state and every move."""
