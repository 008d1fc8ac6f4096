"""Rules for the custom kinds of other projects."""
