"""One adapter per kind of sheet: documents in, characters and attempts out; changes in, sheet updates out."""
