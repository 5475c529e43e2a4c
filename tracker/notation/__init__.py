"""Every small grammar, once: ratings, attacks, effects, typed rolls and spellings."""
