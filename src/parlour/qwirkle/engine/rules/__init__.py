"""The rules again, in the form that compiles."""
