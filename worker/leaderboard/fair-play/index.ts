import { eq, sql } from 'drizzle-orm';
import { bare, commas, existsIn } from '../../platform/db/sql.ts';
import type { Params } from '../../platform/db/statement.ts';
import type { Feature, MergeIds } from '../../platform/feature.ts';
import { OPERATOR } from '../../players/identity/authority.ts';
import { mergeOf, mergeStatements } from '../../players/identity/merge.ts';
import { isApart, who } from '../../players/identity/queries.ts';
import { players } from '../../players/identity/tables.ts';
import { followSide } from '../rankings/writes.ts';

/** Nobody shakes it off by merging. Only a moderator's word for the remaining player outweighs the other's solves. */
const mergeVerdicts = mergeStatements(({ from, into }) => {
  const isEither = sql`${who.id} in (${from}, ${into})`;
  const { apartBy, apartReason, returnedAt } = players;
  return sql`
    update ${players} set (${commas([players.isApart, apartBy, apartReason].map(bare))}) = (
        select ${who.isApart}, ${who.apartBy}, ${who.apartReason} from ${players} ${who} where ${isEither}
        order by ${who.apartBy} = ${OPERATOR} and ${who.isApart} desc, ${who.id} = ${into} and ${who.apartBy} desc, ${who.isApart} desc limit 1),
      ${bare(returnedAt)} = (select max(${who.returnedAt}) from ${players} ${who} where ${isEither})
    where ${players.id} = ${into} and ${existsIn(who, eq(who.id, from), who.isApart)}`;
});

/** Any other merge leaves the side as it is, and must not read the remaining player's entries. */
const moveMergedEntries = followSide(
  (p: Params<MergeIds>) => sql`(select ${mergeOf(p).into} where ${isApart(mergeOf(p).from)})`,
);

export const fairPlayFeature: Feature = {
  playerData: {
    exports: {},
    erase: () => [],
    merge: { begin: (merge) => [...mergeVerdicts(merge), ...moveMergedEntries(merge)] },
  },
};
