import * as z from 'zod';
import { Flag, Id, Next, PageQuery } from './fields.ts';
import { Name, PlayerName } from './players.ts';

export const League = z.object({ id: z.string(), name: z.string() }).meta({ id: 'League' });
/**
 * A group of players with rankings of its own.
 *
 * @example
 * const league: League = await client.createLeague('Chess club');
 */
export type League = z.infer<typeof League>;

export const LeagueRequest = z.object({ name: Name });

export const LeagueQuery = z.object({
  league: Id.optional().meta({ description: "A league's id." }),
});

export const Membership = z.enum(['member', 'removed', 'none']).meta({
  description: "`removed`: the league's owner keeps the player out. `none`: the player has not joined.",
});
export type Membership = z.infer<typeof Membership>;

export const MyLeagues = z
  .object({ leagues: z.array(z.object({ ...League.shape, owned: z.boolean(), membership: Membership })) })
  .meta({ id: 'MyLeagues' });
export type MyLeagues = z.infer<typeof MyLeagues>;

export const MemberParam = z.object({ id: Id, playerId: Id });

export const MembersQuery = z.object({
  removed: Flag.default(false).meta({ description: 'Lists those who were removed instead.' }),
  ...PageQuery.shape,
});
export type MembersQuery = Partial<z.infer<typeof MembersQuery>>;

export const Members = z.object({ members: z.array(PlayerName), next: Next }).meta({ id: 'Members' });
export type Members = z.infer<typeof Members>;
