import { enableCopyButtons } from '../copy.ts';

document
  .getElementById('snippet')
  ?.append(
    `<script type="module" src="${location.origin}/widget.js"></script>\n<slideboard-daily></slideboard-daily>`,
  );
enableCopyButtons();
