// boardgame.io on PostgreSQL, with a game that has no rules: a move changes one of 4 KB of cells.
const { Server } = require("boardgame.io/server");
const { PostgresStore } = require("bgio-postgres");

const CELLS = 128; // of 32 bytes each, as JSON

const game = {
  name: "trivial",
  disableUndo: true, // or each stored state would hold copies of itself
  setup: () => ({
    cells: Array.from({ length: CELLS }, (_, n) => ({ id: 100 + n, seat: 0, tile: "a" })),
  }),
  turn: { minMoves: 1, maxMoves: 1 },
  moves: {
    mark: ({ G, playerID }, n) => {
      G.cells[n % CELLS] = { ...G.cells[n % CELLS], seat: Number(playerID), tile: "b" };
    },
  },
};

const db = new PostgresStore(process.env.DATABASE_URL, { logging: false, pool: { max: 8 } });
Server({ games: [game], db, origins: [] })
  .run({ port: { host: "127.0.0.1", port: 0 } })
  .then(({ appServer }) => console.log(appServer.address().port));
