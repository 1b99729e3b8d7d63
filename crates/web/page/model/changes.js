// The one signal that makes the page draw itself again.

/** @type {() => void} */
let listener = () => {};

/** @param {() => void} redraw */
export function onChange(redraw) {
  listener = redraw;
}

export function changed() {
  listener();
}
