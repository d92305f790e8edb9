// Runs inside the engine's worker, and loads the WebAssembly build of Stockfish.
//
// If that build cannot fetch or start its WebAssembly, it only rejects a promise, which the page
// cannot see. Throwing the error here passes it on to the page.

addEventListener("unhandledrejection", (event) => {
  event.preventDefault();
  throw event.reason;
});
importScripts("../vendor/stockfish.js");
