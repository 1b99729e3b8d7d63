// A long job: its progress with a way to cancel, and then its result.

import { Latest } from "./api.js";
import { button, fill, h } from "./dom.js";
import { remark } from "./form.js";

/** @import { Options } from "./api.js" */
/** @import { Child } from "./dom.js" */
/** @import { Form } from "./form.js" */

export class Task {
  element = h("div", { className: "stack", ariaLive: "polite" });
  #latest = new Latest();

  /** @param {AbortSignal} left @param {Form} [form] Shows its mistakes. */
  constructor(left, form) {
    this.form = form;
    left.addEventListener("abort", () => this.reset());
  }

  reset() {
    this.#latest.stop();
    this.form?.clear();
    fill(this.element);
  }

  /** @param {(options: Options) => Promise<Child[]>} work */
  run(work) {
    const bar = h("progress", { ariaLabel: "Progress" });
    const cancel = button("Cancel", () => this.reset());
    /** @param {number} share */
    const onProgress = (share) => bar.setAttribute("value", String(share));
    this.form?.clear();
    fill(this.element, bar, h("div", "row", cancel));
    return this.#latest.run(
      async (signal) => fill(this.element, await work({ signal, onProgress })),
      (mistake) => {
        fill(this.element, !this.form && remark(mistake));
        this.form?.show(mistake);
      },
    );
  }
}
