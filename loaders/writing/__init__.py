"""How anything is written: by one writer at a time, as tables of the schema."""
