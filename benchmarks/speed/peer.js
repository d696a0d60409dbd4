// Moves a second on boardgame.io with FlatFile: node peer.js PORT CLIENTS MOVES. The server is a child process.
"use strict";
process.env.NODE_ENV = "production";
const { fork } = require("node:child_process");
const { once } = require("node:events");

const [port, clients, moves] = process.argv.slice(2).map(Number);
const origin = `http://127.0.0.1:${port}`;
const WARM_UP = 5;

async function serve() {
  const { Server, FlatFile } = require("boardgame.io/server");
  const game = { name: "count", setup: () => ({ n: 0 }), moves: { add: ({ G }) => void G.n++ }, disableUndo: true };
  const server = Server({ games: [game], db: new FlatFile({ dir: "store" }), origins: [origin] });
  await server.run({ port: { port, host: "127.0.0.1" } });
  process.on("disconnect", () => process.exit());
  process.send("ready");
}

async function seat(match) {
  const socket = require("socket.io-client").io(`${origin}/count`, { transports: ["websocket"], forceNew: true });
  socket.emit("sync", match, "0", undefined, 2);
  await once(socket, "sync");
  let state = 0;
  return async (count) => {
    for (let made = 0; made < count; made++) {
      socket.emit("update", { type: "MAKE_MOVE", payload: { type: "add", args: [], playerID: "0" } }, state, match, "0");
      state = (await once(socket, "update"))[1]._stateID;
    }
  };
}

async function measure() {
  await once(fork(__filename, process.argv.slice(2)), "message");
  const players = await Promise.all(Array.from({ length: clients }, (_, n) => seat(`match${n}`)));
  await Promise.all(players.map((play) => play(WARM_UP)));
  const started = performance.now();
  await Promise.all(players.map((play) => play(moves)));
  console.log((clients * moves * 1000) / (performance.now() - started));
  process.exit();
}

process.send ? serve() : measure();
