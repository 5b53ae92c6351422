import { html, nothing, type TemplateResult } from 'lit';
import { keyed } from 'lit/directives/keyed.js';
import type { Session } from '../admin/session.ts';
import type { Draft } from './draft.ts';

/** A practice game on a draft. It sends nothing and stores nothing. */
export class Preview {
  private shown: { draft: Draft; version: number; image: string | undefined; seed: string } | undefined;

  constructor(private readonly session: Session) {}

  render(draft: Draft): TemplateResult {
    const shown =
      this.shown?.draft === draft && this.shown.version === draft.version ? this.shown : undefined;
    const { width, height, difficulty } = draft.board;
    return html`<section id="preview" class="card">
      <div class="heading"><h2>Preview</h2>
        <button @click=${() => this.session.run(() => this.show(draft))}>${shown ? 'Shuffle again' : 'Play a preview'}</button></div>
      <p class="quiet">It counts for nothing, and readers get another shuffle.</p>
      ${
        shown &&
        keyed(
          shown,
          html`<slideboard-practice storage="none" kind="graded" autostart seed=${shown.seed} size="${width}x${height}"
            difficulty=${difficulty} image=${shown.image ?? nothing} ?numbers=${draft.numbers}></slideboard-practice>`,
        )
      }
    </section>`;
  }

  private async show(draft: Draft): Promise<undefined> {
    const { version, stored } = draft;
    const file = await draft.makeFile();
    if (this.shown?.image) URL.revokeObjectURL(this.shown.image);
    const image = file ? URL.createObjectURL(file) : stored?.url;
    this.shown = { draft, version, image, seed: Math.random().toString(36).slice(2) };
    requestAnimationFrame(() => document.getElementById('preview')?.scrollIntoView({ block: 'nearest' }));
  }
}
