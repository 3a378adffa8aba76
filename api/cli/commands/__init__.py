"""One module for each subject. Importing it adds its commands to the program."""
