"""Tables: cutting them into rows, telling what each column is, and reading the rows."""
