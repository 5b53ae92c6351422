/** The console's tabs whose label takes more than one line. */
export function brokenTabsOn(page) {
  return page.locator('.console .choices button').evaluateAll((tabs) =>
    tabs.flatMap((tab) => {
      const range = document.createRange();
      range.selectNodeContents(tab);
      return new Set([...range.getClientRects()].map(({ y }) => y)).size > 1 ? [tab.textContent] : [];
    }),
  );
}

/** The texts that leave their button, figure, card or frame, or that break in the middle of a label's word. */
export function overflowsOn(page) {
  return page
    .locator('.frame')
    .first()
    .evaluate((frame) => {
      const faults = [];
      const texts = document.createTreeWalker(frame, NodeFilter.SHOW_TEXT);
      const range = document.createRange();
      while (texts.nextNode()) {
        const text = texts.currentNode;
        const parent = text.parentElement;
        if (!text.data.trim() || parent.closest('.unseen') || !parent.checkVisibility()) continue;
        // A log scrolls, and a long name in a race's standings is cut short on purpose.
        if (parent.closest('.log, .standings .who')) continue;
        range.selectNode(text);
        const { left, right, top, bottom } = range.getBoundingClientRect();
        for (let box = parent; box; box = box.parentElement) {
          if (!box.matches('.button, .figures > div, td, th, .card, .frame')) continue;
          const edge = box.getBoundingClientRect();
          const outside = Math.max(
            edge.left - left,
            right - edge.right,
            edge.top - top - 3,
            bottom - edge.bottom - 3,
          );
          if (outside > 1) faults.push(`“${text.data}” leaves ${box.className || box.localName}`);
        }
        if (!parent.closest('.choices, dt, h2, h3')) continue;
        // Japanese and Chinese may break anywhere, but not in a tab.
        const words = parent.closest('.choices') ? /\S+/g : /[\p{sc=Latin}\p{sc=Arabic}]+/gu;
        for (const { 0: word, index } of text.data.matchAll(words)) {
          range.setStart(text, index);
          range.setEnd(text, index + word.length);
          if (new Set([...range.getClientRects()].map(({ y }) => y)).size > 1)
            faults.push(`“${word}” breaks`);
        }
      }
      if (document.documentElement.scrollWidth > innerWidth) faults.push('the page scrolls sideways');
      return faults;
    });
}

/** The widths at which the daily element has another height than its own, or has more in it than fits. */
export function misfitsOn(page) {
  return page.locator('slideboard-daily').evaluate((tag) => {
    const faults = [320, 360, 420].flatMap((width) => {
      tag.style.width = `${width}px`;
      const view = tag.shadowRoot.querySelector('.frame > *');
      const boxes = [view, ...view.querySelectorAll(':is(section, .contents):not(.list)')];
      const hidden = Math.max(...boxes.map((box) => box.scrollHeight - box.clientHeight));
      return tag.offsetHeight === width + 214 && hidden <= 1
        ? []
        : `${width}: ${tag.offsetHeight} high, ${hidden} over`;
    });
    tag.style.width = '';
    return faults;
  });
}
