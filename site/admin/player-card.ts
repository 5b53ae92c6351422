import { html } from 'lit';
import { keyed } from 'lit/directives/keyed.js';

/** The card of one player, for the operator and for an editor. `player` is undefined while it loads. */
export function playerCard(
  id: string,
  player: { name: string; banned: boolean } | undefined,
  close: () => Promise<void>,
  content: unknown,
): unknown {
  // Keyed, so that nothing typed for one player is left in the fields of the next.
  return keyed(
    id,
    html`<section id="player" class="card panel" tabindex="-1" aria-label="Player">
      <div class="heading">
        <h2><bdi>${player?.name ?? 'Player'}</bdi> ${player?.banned ? html`<span class="badge">Banned</span>` : ''}</h2>
        <button class="link" @click=${close}>Close</button>
      </div>
      ${content}
    </section>`,
  );
}
