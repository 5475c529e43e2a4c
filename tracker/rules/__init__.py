"""The rules, as pure functions. Play, odds and the command line all call these."""
