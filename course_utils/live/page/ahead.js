// Which frames the reader is likely to want next, the likeliest first. The list is always finite.

const LEAD_MS = [40, 56, 72, 88, 104]; // screen frames, from the time that an answer could arrive
const REACH = 100; // stops on each side of a slider's value

const replaced = (indices, changes) => indices.map((index, i) => changes[i] ?? index);

// Where a button leads from `here`.
function pressed({ controls }, { sets, advances }, here) {
  if (sets) return replaced(here, sets);
  const { stops } = controls[advances];
  return replaced(here, { [advances]: stops[(stops.indexOf(here[advances]) + 1) % stops.length] });
}

// The settings of some controls, nearest first. In two dimensions every other stop comes early, so
// that a long drag always has a frame close by.
function around({ controls }, moving, here) {
  let found = [{ indices: here, squares: 0, even: true }];
  for (const i of moving) {
    const { stops } = controls[i], at = stops.indexOf(here[i]), reach = REACH / moving.length ** 2;
    const near = [...stops.entries()].filter(([place]) => Math.abs(place - at) <= reach);
    found = found.flatMap(({ indices, squares, even }) => near.map(([place, stop]) => ({
      indices: indices.with(i, stop), squares: squares + (place - at) ** 2, even: even && place % 2 === 0,
    })));
  }
  const cost = ({ squares, even }) => squares * (even ? 1 : moving.length);
  return found.sort((a, b) => cost(a) - cost(b)).map(({ indices }) => indices);
}

// Where a drag is about to be. `speed` is in stops a millisecond.
function alongTheDrag({ controls }, here, speed) {
  const nearest = (i, index) => leastOf(controls[i].stops, (stop) => Math.abs(stop - index));
  return LEAD_MS.map((ms) => here.map((index, i) => (speed[i] ? nearest(i, index + speed[i] * ms) : index)));
}

// `aim` is what the pointer or the focus is on: a button, or the controls `moving`, of which the
// stop `pointed` is under the pointer. `course` is where a drag is heading, or empty.
function* wishes(setup, here, { button, moving, pointed }, course) {
  if (button) yield pressed(setup, button, here);
  yield* course;
  if (pointed !== undefined) yield* around(setup, moving, here.with(moving[0], pointed)).slice(0, 3);
  if (moving) yield* around(setup, moving, course.at(-1) ?? here);
  if (course.length) return;
  for (const each of setup.buttons) yield pressed(setup, each, here);
  for (const [i, { kind }] of setup.controls.entries()) {
    if (kind !== "sample") yield* around(setup, [i], here).slice(0, kind === "choice" ? 6 : 3);
  }
  if (button) yield pressed(setup, button, pressed(setup, button, here));
}
