import type { Problem } from '../../shared/contract/problem.ts';

/** The operator's visit: the token, which is kept nowhere but here, and the outcome of the last action. */
export class Session {
  token = '';
  message = '';
  failed = false;

  constructor(readonly redraw: () => void) {}

  /** Waits out the rate limit, as a long export meets it. */
  async fetch(path: string, method: string = 'GET', body?: object): Promise<Response> {
    const headers = { Authorization: `Bearer ${this.token}` };
    const response = await fetch(path, { method, headers, body: JSON.stringify(body) });
    if (response.ok) return response;
    const wait = response.status === 429 && Number(response.headers.get('Retry-After'));
    if (!wait) throw new Error(((await response.json()) as Problem).detail);
    this.say(`Waiting ${wait} s for the rate limit…`);
    await new Promise((resume) => setTimeout(resume, wait * 1000));
    return this.fetch(path, method, body);
  }

  async get<Reply>(route: string, query: Record<string, string | null | undefined> = {}): Promise<Reply> {
    const search = new URLSearchParams(
      Object.entries(query).filter((pair): pair is [string, string] => !!pair[1]),
    );
    return (await this.fetch(`/admin/api${route}?${search}`)).json();
  }

  patch(route: string, body: object): Promise<Response> {
    return this.fetch(`/admin/api${route}`, 'PATCH', body);
  }

  /** Runs `work`, and shows the sentence that it gives or the error that it throws. */
  async run(work: () => Promise<unknown>): Promise<void> {
    try {
      const outcome = await work();
      this.say(typeof outcome === 'string' ? outcome : '');
    } catch (error) {
      this.say((error as Error).message, true);
    }
  }

  /** A handler for a form's `submit`. */
  submit(work: (fields: Record<string, string>) => Promise<unknown>): (event: SubmitEvent) => void {
    return (event) => {
      event.preventDefault();
      const fields = Object.fromEntries(new FormData(event.target as HTMLFormElement, event.submitter));
      this.run(() => work(fields as Record<string, string>));
    };
  }

  say(message: string, failed: boolean = false): void {
    this.message = message;
    this.failed = failed;
    this.redraw();
  }
}
