"""Random boards and moves, legal or not."""

from parlour.games.minesweeper.rules import Board, Chord, Mark, Pause, Resume, Shovel, Unmark


def random_board(random):
    width, length = random.randint(2, 9), random.randint(1, 9)
    mines = random.randint(1, max(width * length // 6, 1))
    return Board(width, length, mines, first_shovel=random.choice(["safe", "opening"]))


def random_move(view, random):
    x, y = random.randint(-1, view.grid.width), random.randrange(view.grid.length)
    moves = [Shovel(x, y), Chord(x, y), Mark(x, y, question=random.random() < 0.3), Unmark(x, y), Pause(), Resume()]
    return random.choices(moves, weights=[6, 3, 2, 4, 1, 4])[0]
