// The page's address: `#screen/tab?state`. The state is what a link hands on, as deflated JSON in base64.

/** @typedef {{screen: string, tab: string}} Place */

/** A state that unpacks to more than this is none of ours. */
const MOST_BYTES = 8 << 20;

/** @param {Place} place */
export function hashOf({ screen, tab }) {
  return `#${screen}${tab ? `/${encodeURIComponent(tab)}` : ""}`;
}

/** @param {unknown} state */
export async function pack(state) {
  const packing = new Blob([JSON.stringify(state)]).stream().pipeThrough(new CompressionStream("deflate"));
  const bytes = new Uint8Array(await new Response(packing).arrayBuffer());
  const base64 = btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
  return base64.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
}

/** Throws if it is damaged. @param {string} packed @returns {Promise<unknown>} */
export async function unpack(packed) {
  // Release 0.1.0 wrote the JSON as it is.
  if (/^(%7B|\{)/i.test(packed)) return JSON.parse(decodeURIComponent(packed));
  const bytes = Uint8Array.from(atob(packed.replaceAll("-", "+").replaceAll("_", "/")), (byte) => byte.charCodeAt(0));
  let room = MOST_BYTES;
  const limit = new TransformStream({
    transform(chunk, output) {
      room -= chunk.length;
      if (room < 0) output.error();
      else output.enqueue(chunk);
    },
  });
  return new Response(
    new Blob([bytes]).stream().pipeThrough(new DecompressionStream("deflate")).pipeThrough(limit),
  ).json();
}

/** @param {string} hash */
export function readHash(hash) {
  const [, screen, tab, packed] = /^#?([^/?]*)\/?([^?]*)\??(.*)$/s.exec(hash) ?? [];
  return { screen, tab: new URLSearchParams(`tab=${tab}`).get("tab") ?? "", packed };
}
