"""A plain model of the rules, written for clarity. It shares no code or tables with the core."""
