"""Plans and carries out a return to earlier revisions."""
