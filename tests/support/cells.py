def cells(table):
    """A table's (row, column, value), where the first line names the columns and a dash is None."""
    columns, *rows = (line.split() for line in table.strip().splitlines())
    return [
        (row, column, None if value == "-" else value)
        for row, *values in rows
        for column, value in zip(columns, values, strict=True)
    ]
