import { html, type TemplateResult } from 'lit';
import { DIFFICULTIES } from '../../shared/engine/difficulty.ts';
import { download } from '../../widget/core/download.ts';
import type { Session } from './session.ts';

async function exportCsv(session: Session, { period, ...query }: Record<string, string>): Promise<string> {
  const search = new URLSearchParams(Object.entries(query).filter(([, value]) => value.trim()));
  const parts: Blob[] = [];
  let name = 'ranking.csv';
  for (let next: string | undefined = `/admin/api/rankings/${period}/csv?${search}`; next; ) {
    const response: Response = await session.fetch(next);
    parts.push(await response.blob());
    name = /"(.+)"/.exec(response.headers.get('Content-Disposition') ?? '')?.[1] ?? name;
    next = /<(.+)>/.exec(response.headers.get('Link') ?? '')?.[1];
    session.say(`Read part ${parts.length}…`);
  }
  download(name, new Blob(parts));
  return `Saved ${name}.`;
}

function choose(label: string, name: string, values: readonly string[]): TemplateResult {
  return html`<label>${label}<select name=${name}>${values.map((value) => html`<option ?selected=${value === 'normal'}>${value}</option>`)}</select></label>`;
}

export function renderRankings(session: Session): TemplateResult {
  const rename = async ({ id = '', name }: Record<string, string>): Promise<string> => {
    await session.patch(`/leagues/${encodeURIComponent(id)}`, { name });
    return 'The league is renamed.';
  };
  return html`<h2>Export a ranking</h2>
    <form class="row" @submit=${session.submit((fields) => exportCsv(session, fields))}>
      ${choose('Period', 'period', ['daily', 'weekly', 'monthly', 'all-time'])}
      ${choose('Difficulty', 'difficulty', DIFFICULTIES)}${choose('By', 'by', ['moves', 'time'])}
      <label>Day<input type="date" name="date"></label><label>League id, if any<input name="league"></label>
      <button>Download CSV</button>
    </form>
    <h2>Rename a league</h2>
    <form class="row" @submit=${session.submit(rename)}>
      <label>League id<input name="id" required></label><label>New name<input name="name" dir="auto" required></label>
      <button>Rename the league</button>
    </form>`;
}
