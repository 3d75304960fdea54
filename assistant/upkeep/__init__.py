"""Looking after an installation and its profiles, for the commands and the screens alike."""
