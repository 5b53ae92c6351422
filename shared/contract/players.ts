import * as z from 'zod';
import { Instant, Origin } from './fields.ts';

/** What makes a name acceptable is the server's rule, and has its own error: `invalid_name`. */
export const Name = z
  .string()
  .meta({ description: '1 to 24 characters, as a reader counts them.', example: 'Ada' });

export const PlayerName = z.object({ id: z.string(), name: z.string() }).meta({ id: 'PlayerName' });
export type PlayerName = z.infer<typeof PlayerName>;

export const Player = z
  .object({ ...PlayerName.shape, createdAt: Instant, banned: z.boolean() })
  .meta({ id: 'Player' });
/**
 * A player as they see themselves.
 *
 * @example
 * const me: Player = await client.getMe();
 */
export type Player = z.infer<typeof Player>;

export const Session = z
  .object({
    ...PlayerName.shape,
    token: z
      .string()
      .meta({ description: 'Send it as `Authorization: Bearer TOKEN`. It is shown only once.' }),
  })
  .meta({ id: 'Session' });
/**
 * A player, with a new token for one device.
 *
 * @example
 * const { recoveryCode } = await client.createPlayer('Ada');
 * const session: Session = await client.signIn(recoveryCode);
 */
export type Session = z.infer<typeof Session>;

export const RecoveryCode = z
  .object({
    recoveryCode: z.string().max(200, 'is far too long for a recovery code').meta({
      description: 'Signs the player in elsewhere. It is read in any case or spacing.',
      example: '7K2M-Q9XD-4TRB-W6HN-C3VZ',
    }),
  })
  .meta({ id: 'RecoveryCode' });
export type RecoveryCode = z.infer<typeof RecoveryCode>;

export const NewPlayer = z.object({ ...Session.shape, ...RecoveryCode.shape }).meta({ id: 'NewPlayer' });
/**
 * A new player, with the only copy of their token and recovery code.
 *
 * @example
 * const { token, recoveryCode }: NewPlayer = await client.createPlayer('Ada');
 */
export type NewPlayer = z.infer<typeof NewPlayer>;

export const SignUpRequest = z.object({ name: Name.nullish() });

export const RenameRequest = z.object({ name: Name });

export const PlayerToMerge = z.object({
  token: z
    .string()
    .max(200, 'is far too long for a token')
    .meta({ description: 'A token of the player to fold into the caller. It must have full powers.' }),
  site: Origin.optional().meta({
    description:
      "The site that holds `token`. That token is then listed under this origin, and the other player's other tokens end.",
  }),
});
export type PlayerToMerge = z.infer<typeof PlayerToMerge>;

export const MergeProgress = z
  .object({ done: z.boolean().meta({ description: 'While it is false, send the same request again.' }) })
  .meta({ id: 'MergeProgress' });
export type MergeProgress = z.infer<typeof MergeProgress>;
