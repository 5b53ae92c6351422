import { eq, sql } from 'drizzle-orm';
import { booleanOf, exported, instantOf } from '../../platform/db/export.ts';
import { type Params, statement } from '../../platform/db/statement.ts';
import type { Feature } from '../../platform/feature.ts';
import { mergeStatements } from '../identity/merge.ts';
import { routes } from './routes.ts';
import { voidLinks } from './rules.ts';
import { links } from './tables.ts';

const deleteLinks = statement((p: Params<{ player: string }>) => voidLinks(p.player));

export const linksFeature: Feature = {
  routes,
  playerData: {
    exports: {
      links: exported({
        table: links,
        mine: (player) => eq(links.playerId, player),
        order: [links.expiresAt],
        fields: { expiresAt: instantOf(links.expiresAt), used: booleanOf(sql`${links.usedBy} is not null`) },
      }),
    },
    erase: (player) => [deleteLinks({ player })],
    merge: { begin: mergeStatements(({ from }) => voidLinks(from)) },
  },
};
