"""Play from phones: a table around the rulebook.

The rulebook takes whole plays and knows every secret. The table asks each seat for its part, gathers the parts into a
play, keeps the time, and decides who is told what, and when.
"""
