"""The parts of `scythe-rules play`. All of it is private."""
