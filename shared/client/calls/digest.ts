import type { Digest, DigestQuery } from '../../contract/digest.ts';
import { type Connection, request } from '../connection.ts';

export const getDigest = (to: Connection, query?: DigestQuery): Promise<Digest> =>
  request(to, 'GET', '/digest', { query });
