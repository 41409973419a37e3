// boardgame.io with a small game of ten players: node server.js. Prints its port.
const { Origins, Server } = require("boardgame.io/server");

const ROLES = ["werewolf", "werewolf", "seer", "witch", "hunter", "cupid", "guard", "villager", "villager", "villager"];

const village = {
  name: "village",
  disableUndo: true,
  setup: () => ({
    tick: 1,
    players: ROLES.map((role, position) => ({
      id: String(position).padStart(24, "0"),
      name: `Player ${position}`,
      position,
      isAlive: true,
      role: { original: role, current: role, isRevealed: false },
      side: { original: "villagers", current: "villagers" },
      attributes: [],
    })),
  }),
  moves: {
    mark: ({ G }, seat) => {
      G.players[seat].attributes = [{ name: "seen", source: "seer", remainingPhases: G.tick++ }];
    },
  },
};

Server({ games: [village], origins: [Origins.LOCALHOST] })
  .run({ port: { host: "127.0.0.1", port: 0 } })
  .then(({ appServer }) => console.log(`port ${appServer.address().port}`));
