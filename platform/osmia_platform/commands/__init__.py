"""One module for each subcommand of `osmia`."""
