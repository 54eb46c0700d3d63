"""Statistics: from `files` to each of their `games`, added up by `tally` to `standings`."""
