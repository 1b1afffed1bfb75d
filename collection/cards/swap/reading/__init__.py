"""How a friend's message is read: take the lists, and pass over the rest.

`asides` blanks out what is surely no card, `runs` finds the numbers that stand together, `cues`
tells what the words of `vocabulary` say of them, `clauses` puts words and numbers together, and
`statements` gives each run to a list, by its own words or the `scope` of a heading. `lists` adds
them up. All of them keep the message's own offsets.
"""
