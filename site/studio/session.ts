import { type Call, request } from '../../shared/client/connection.ts';
import { ApiError } from '../../shared/client/error.ts';
import type { EditionSettings, StoredPicture } from '../../shared/contract/editions.ts';
import { Mistake } from '../admin/errors.ts';
import { Session } from '../admin/session.ts';

const KEY = /^sbe_([a-z\d-]+)_\w+$/;

function explainToEditor({ status, message }: ApiError): string {
  if (status === 0) return 'The server cannot be reached.';
  if (status === 401)
    return 'This editor key does not work. It may have been replaced. The operator can give you a new one.';
  if (status === 429) return 'There were too many requests. Wait a minute, then try again.';
  return status === 500 ? 'Something went wrong on the server.' : message;
}

/** A refusal in an editor's words. It keeps what the lists and the session read from an error. */
function reword(error: ApiError): Mistake {
  const { status, retryAfter } = error;
  return Object.assign(new Mistake(explainToEditor(error)), { status, retryAfter });
}

/** An editor's visit. Its routes are those under the edition that the key names. */
export class EditorSession extends Session {
  /** As the server last gave them. They outlast a key that stops working, and so does all that was typed. */
  settings: EditionSettings | undefined;
  edition = '';

  async signIn(typed: string): Promise<void> {
    const key = typed.trim();
    const edition = KEY.exec(key)?.[1];
    if (!edition) throw new Mistake('This is not an editor key. One begins with sbe_ and has no spaces.');
    if (this.settings && edition !== this.edition)
      throw new Mistake('This key is for another edition. Reload the page to open that one.');
    this.edition = edition;
    this.settings = await this.sendWith<EditionSettings>(key, 'GET', '/settings', {});
    this.token = key;
    this.refresh();
  }

  override send<Reply>(method: string, route: string, call: Call = {}): Promise<Reply> {
    return this.sendWith(this.token, method, route, call);
  }

  /** For the routes that answer with the settings. */
  async sendForSettings(method: string, route: string, call: Call = {}): Promise<void> {
    this.settings = await this.send<EditionSettings>(method, route, call);
  }

  async upload(picture: Blob): Promise<StoredPicture> {
    const { token } = this;
    try {
      const reply = await fetch(`/api/v1/editions/${this.edition}/pictures`, {
        method: 'POST',
        headers: { Authorization: `Bearer ${token}`, 'Content-Type': picture.type },
        body: picture,
        signal: AbortSignal.timeout(this.timeoutMs),
      });
      if (reply.ok) return await reply.json();
      throw new ApiError(await reply.json());
    } catch (error) {
      throw this.refusal(
        token,
        error instanceof ApiError ? error : new ApiError({ status: 0, code: 'network', detail: '' }),
      );
    }
  }

  private async sendWith<Reply>(token: string, method: string, route: string, call: Call): Promise<Reply> {
    const to = { api: this.api, timeoutMs: this.timeoutMs, token };
    try {
      return await request(to, method, `/editions/${this.edition}${route}`, { ...call, signed: true });
    } catch (error) {
      throw this.refusal(token, error as ApiError);
    }
  }

  /** Returns to the sign-in form if the present key has been replaced. */
  private refusal(sentKey: string, error: ApiError): Mistake {
    if (error.status === 401 && sentKey && sentKey === this.token) {
      this.token = '';
      this.say(explainToEditor(error), true);
    }
    return reword(error);
  }
}
