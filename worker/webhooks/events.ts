// The bodies of the `standard` format. Their fields are public, and docs/webhooks.md lists them.
import type { Digest, DigestPuzzle } from '../../shared/contract/digest.ts';

type Common = Pick<Digest, 'edition'> & { link: string };

export interface Opening extends Common {
  date: string;
  endsAt: string;
  closesAt: string;
  puzzles: Pick<DigestPuzzle, 'id' | 'difficulty' | 'width' | 'height'>[];
}

export type WebhookEvent = { timestamp: string } & (
  | { type: 'puzzle.opened'; data: Opening }
  | { type: 'puzzle.closed'; data: Digest & Common }
  | { type: 'webhook.test'; data: Common }
);
