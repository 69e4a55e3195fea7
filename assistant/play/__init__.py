"""Solution -> Plan -> Outcome: what to enter, how fast, and when to stop."""
