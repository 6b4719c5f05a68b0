"""The command line: its options, the settings, and one module for each subcommand."""
