"""The words of a record: a form for each clause, fact and header. Modules bring their own."""
