"""Each subject's answers as the commands show them. A command imports these when it runs."""
