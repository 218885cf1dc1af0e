// Which frames the reader is likely to want next, the likeliest first. The list is always finite.

const MOST_AROUND = 400; // frames round a slider or a handle; well below CACHE_SIZE
const LATTICE = 150; // about this many of them are spread over a handle's whole range

const replaced = (indices, changes) => indices.map((index, i) => changes[i] ?? index);

// Where a button leads from `here`.
function pressed({ controls }, { sets, advances }, here) {
  if (sets) return replaced(here, sets);
  const { stops } = controls[advances];
  return replaced(here, { [advances]: stops[(stops.indexOf(here[advances]) + 1) % stops.length] });
}

// The settings of some controls, nearest first. Where there are too many, a coarse lattice comes
// early, so that a long drag always has a frame close by.
function around({ controls }, moving, here) {
  const count = moving.reduce((product, i) => product * controls[i].stops.length, 1);
  const gap = count > MOST_AROUND ? Math.ceil((count / LATTICE) ** (1 / moving.length)) : 1;
  let found = [{ indices: here, squares: 0, coarse: true }];
  for (const i of moving) {
    const { stops } = controls[i], at = stops.indexOf(here[i]);
    found = found.flatMap(({ indices, squares, coarse }) => stops.map((stop, place) => ({
      indices: indices.with(i, stop), squares: squares + (place - at) ** 2, coarse: coarse && place % gap === 0,
    })));
  }
  const cost = ({ squares, coarse }) => (coarse ? squares : squares * 2 * gap * gap);
  return found.sort((a, b) => cost(a) - cost(b)).slice(0, MOST_AROUND).map(({ indices }) => indices);
}

// Where a drag will be at each screen frame, from the time that an answer could arrive.
function* alongTheDrag({ controls }, here, speed) {
  for (let ms = 50; ms < 250; ms += 16) {
    yield here.map((index, i) => (speed[i] ? leastOf(controls[i].stops, (stop) => Math.abs(stop - index - speed[i] * ms)) : index));
  }
}

// `aim` is what the pointer or the focus is on: a button, or the controls `moving`, of which the
// stop `pointed` is under the pointer.
function* wishes(setup, here, { button, moving, pointed }, speed) {
  if (button) yield pressed(setup, button, here);
  if (speed) yield* alongTheDrag(setup, here, speed);
  if (pointed !== undefined) yield* around(setup, moving, here.with(moving[0], pointed)).slice(0, 3);
  if (moving) yield* around(setup, moving, here);
  if (speed) return;
  for (const each of setup.buttons) yield pressed(setup, each, here);
  for (const [i, { kind }] of setup.controls.entries()) {
    if (kind !== "sample") yield* around(setup, [i], here).slice(0, kind === "choice" ? 6 : 3);
  }
  if (button) yield pressed(setup, button, pressed(setup, button, here));
}
