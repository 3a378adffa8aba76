"""One module for each subject. Importing it adds its fields to the schema."""
