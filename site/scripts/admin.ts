import { html, render, type TemplateResult } from 'lit';
import { Day } from '../admin/day.ts';
import { Messages } from '../admin/messages.ts';
import { Players } from '../admin/players.ts';
import { renderRankings } from '../admin/rankings.ts';
import { Session } from '../admin/session.ts';

const session = new Session(draw);
const players = new Players(session);
const day = new Day(session, players.open);
const messages = new Messages(session, players.open);

function renderSignIn(): TemplateResult {
  const signIn = session.submit(({ token = '' }) => {
    session.token = token.trim();
    return day.load();
  });
  return html`<form class="row" @submit=${signIn}>
      <label>ADMIN_TOKEN<input name="token" type="password" autocomplete="off" required></label><button>Sign in</button>
    </form>
    <p class="quiet">The token stays in this page's memory. A reload forgets it.</p>`;
}

function draw(): void {
  render(
    html`<h1>Operator</h1>
      ${day.usage ? [day.render(day.usage), players.render(), renderRankings(session), messages.render()] : renderSignIn()}
      <p role="status" class="${session.message && 'toast'} ${session.failed ? 'error' : ''}">${session.message}</p>`,
    document.getElementById('admin') as HTMLElement,
  );
}

draw();
