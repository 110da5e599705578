/** Scrolling begins this many pixels from an edge. */
const MARGIN = 48;
const PIXELS_PER_FRAME = 12;

/** @param {number} at @param {number} start @param {number} end */
const direction = (at, start, end) => Number(at > end - MARGIN) - Number(at < start + MARGIN);

/** Scrolls for as long as a drag rests near an edge. Browsers do that only for their own drag and drop. */
export class EdgeScroll {
  #frame = 0;

  /**
   * @param {{clientX: number, clientY: number}} pointer
   * @param {(Element | null | undefined)[]} scrollers
   * @param {() => void} scrolled
   */
  follow(pointer, scrollers, scrolled) {
    this.stop();
    this.#frame = requestAnimationFrame(() => {
      for (const scroller of scrollers) {
        if (!scroller) continue;
        const { left, right, top, bottom } = scroller.getBoundingClientRect();
        const before = [scroller.scrollLeft, scroller.scrollTop].join();
        scroller.scrollBy(
          PIXELS_PER_FRAME * direction(pointer.clientX, left, right),
          PIXELS_PER_FRAME * direction(pointer.clientY, top, bottom),
        );
        if (before !== [scroller.scrollLeft, scroller.scrollTop].join()) scrolled();
      }
      this.follow(pointer, scrollers, scrolled);
    });
  }

  stop() {
    cancelAnimationFrame(this.#frame);
  }
}
