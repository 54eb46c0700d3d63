"""What each box adds."""
