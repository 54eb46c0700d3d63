"""Statistics: from `files` to each of their `games`, added up by `tally`, and shown by `tables`."""
