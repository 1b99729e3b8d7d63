// Room on a map for pins and names, so that none covers another.

/** @typedef {{x: number, y: number, width: number, height: number}} Box Its centre and its size, in pixels. */

/** A label that has no room on its place tries rings around it. The first has this many directions, and the next twice as many. */
const DIRECTIONS = 8;

export class Room {
  /** @type {Box[]} */
  #taken = [];

  /** @param {number} width @param {number} height */
  constructor(width, height) {
    this.width = width;
    this.height = height;
  }

  /** @param {Box} box */
  #isFree({ x, y, width, height }) {
    const isInside = x >= width / 2 && y >= height / 2 && x <= this.width - width / 2 && y <= this.height - height / 2;
    const overlaps = (/** @type {Box} */ other) =>
      2 * Math.abs(x - other.x) < width + other.width && 2 * Math.abs(y - other.y) < height + other.height;
    return isInside && !this.#taken.some(overlaps);
  }

  /** Takes the free place that is nearest to a box's own, if there is one. @param {Box} box @param {number} rings */
  take(box, rings) {
    for (let ring = 0; ring <= rings; ring++) {
      const directions = Math.max(1, ring * DIRECTIONS);
      for (let direction = 0; direction < directions; direction++) {
        const angle = (2 * Math.PI * direction) / directions;
        const moved = {
          ...box,
          x: box.x + ring * box.height * Math.sin(angle),
          y: box.y - ring * box.height * Math.cos(angle),
        };
        if (this.#isFree(moved)) {
          this.#taken.push(moved);
          return moved;
        }
      }
    }
    return undefined;
  }
}
