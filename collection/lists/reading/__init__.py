"""How a friend's message is read: take the lists, and pass over the rest.

1. `asides` blanks out what is surely no card: quotes, times, prices, struck-out cards.
2. `runs` finds the numbers that stand together, and `cues` the words of the `vocabulary`.
3. `clauses` gives each run its words, and `totals` takes out the numbers that only count cards.
4. `statements` puts each run in a list, by its own words or the `scope` of a heading.
5. `lists` adds them up, and refuses the message if a run that is left over may be cards.

Every step keeps the message's own offsets, so that a refusal can quote it.
"""
