// The game that every contender plays. Seat n moves combatant n; seat 0 is the GM.

export const COMBATANTS = 20;
export const SEATS = 6;

// A place is a cell's number. Each move goes to the next one, so a position tells which move it came from.
// The numbers run diagonally, so that a move changes both coordinates.
export const WIDTH = 120;
export const PLACES = WIDTH * WIDTH;
export const cellOf = (place) => [place % WIDTH, (Math.floor(place / WIDTH) + place) % WIDTH];
export const placeOf = (x, y) => ((y - x + WIDTH) % WIDTH) * WIDTH + x;

/** 25 fields, at place 0. */
export const combatant = (index) => ({
  name: `Spearman ${index + 1}`,
  side: index % 2 ? "north" : "south",
  x: 0,
  y: 0,
  weapon: "battle axe",
  shield: "cavalry",
  armor: "haubergeon",
  health: "unhurt",
  out: false,
  declared: false,
  size: 1,
  facing: 0,
  strength: 4,
  dexterity: 4,
  melee: 3,
  formation: 2,
  missile: 1,
  attack: 9,
  defense: 9,
  protection: 4,
  encumbrance: 0,
  penalty: 0,
  vigour: 100,
  wounds: 0,
  initiative: 0,
});

export const times = (count, make) => Array.from({ length: count }, (_, index) => make(index));

/** What the peers check of a move. */
export const mayMove = (seat, index, x, y) =>
  (seat === 0 || seat === index) && index >= 0 && index < COMBATANTS && [index, x, y].every(Number.isInteger);

let commands = Math.floor(Math.random() * 36 ** 7) + 36 ** 7;
export const commandId = () => (commands++).toString(36);
