// The race room, counting what Cloudflare bills it for.
import { RaceRoom } from '../../worker/index.ts';
import { meteredD1 } from '../support/metered-d1.ts';

/** Counts the calls of a method, and lets each go through. */
function count(owner, method, tally) {
  const original = owner[method].bind(owner);
  owner[method] = (...call) => {
    tally();
    return original(...call);
  };
}

export class MeteredRoom extends RaceRoom {
  constructor(state, env) {
    const { db, usage } = meteredD1(env.DB);
    super(state, { ...env, DB: db });
    this.d1 = usage;
    this.counts = { requests: 0, messages: 0, storageWrites: 0 };
    count(state.storage.kv, 'put', () => this.counts.storageWrites++);
    count(state.storage, 'setAlarm', () => this.counts.storageWrites++);
  }

  fetch() {
    this.counts.requests++;
    return super.fetch();
  }

  alarm() {
    this.counts.requests++;
    return super.alarm();
  }

  webSocketMessage(socket, data) {
    this.counts.messages++;
    return super.webSocketMessage(socket, data);
  }

  /** Since the object woke. */
  usage() {
    return { ...this.counts, rowsRead: this.d1.rowsRead, rowsWritten: this.d1.rowsWritten };
  }
}
