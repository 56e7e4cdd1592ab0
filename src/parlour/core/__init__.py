"""What every game shares: protocols, errors, files and the record."""
