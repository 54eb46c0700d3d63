"""The table in a browser. `requests.Table` does the work, on the public API and the pictures."""
