"""A first bot. Try it with:  parlour ctc match examples/starter.py grabber"""

from parlour.client.capture import Bot, Field, Move, Player


class Starter(Bot):
    """Each of your players runs his own copy. They can't see each other's choices, so they follow one rule."""

    def act(self, me: Player, field: Field) -> Move:
        if not me.ready:
            return Move.get_ready()

        if field.holder in field.opponents:
            # Their holder may pass. Could some of us wait for the flag where it lands?
            return Move.grap(field.holder)

        mates = [player for player in field.players if player.ready and player != me]
        if me.has_flag and mates:
            return Move.pass_to(self.random.choice(mates))

        # We don't know whom our holder will choose, so we all catch. What could the others do if we knew?
        return Move.catch()
