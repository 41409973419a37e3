"""The rules of Werewolves, as pure functions.

Start with `order`, which reads like the rulebook's summary page, and `roles`, which has a file per role.
`rulebook` makes one play at a time, `prompt` says which plays would be accepted, and `game` fits them to the referee.
"""
