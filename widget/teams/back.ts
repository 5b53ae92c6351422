import type { TemplateResult } from 'lit';
import { iconButton } from '../core/controls.ts';

const CROSS = 'M6 6l12 12M18 6L6 18';

/** The button in the corner of every screen but the lists. */
export function backButton(label: string, back: () => void): TemplateResult {
  return iconButton(CROSS, label, back);
}
