/** The games on offer. Each has a file of the same name in games/. */
export const GAMES = [
  { id: "gurps", title: "GURPS", icon: "fa-hourglass-half", pitch: "Skills that go unused may fade in downtime." },
  {
    id: "future-perfect",
    title: "Savage Worlds: Future Perfect",
    icon: "fa-rocket",
    pitch: "Skills earn experience in play, and their dice rise.",
  },
  {
    id: "forge",
    title: "Forge: Out of Chaos",
    icon: "fa-hammer",
    pitch: "Each success earns a credit toward a better skill.",
  },
];

/** The seats at the table, by the `user` parameter that takes each. */
export const SEATS = {
  gm: { _id: "gamemaster000001", name: "Gamemaster", role: 4, color: "#e0913a" },
  gm2: { _id: "gamemaster000002", name: "Second Gamemaster", role: 4, color: "#c96a8d" },
  player1: { _id: "player0000000001", name: "Player One", role: 1, color: "#4f9fd8" },
  player2: { _id: "player0000000002", name: "Player Two", role: 1, color: "#62b36b" },
};
