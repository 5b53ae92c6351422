// Passkeys, links, and the devices that a player is signed in on.
import * as z from 'zod';
import { Flag, Instant, Origin } from './fields.ts';
import { Session } from './players.ts';

export const SiteRequest = z.object({
  site: Origin.meta({
    description:
      "The site's origin, as the player will see it in their list. `ALLOWED_ORIGINS` must allow it.",
  }),
});

const Device = z
  .object({
    id: z.string(),
    site: z
      .string()
      .nullable()
      .meta({ description: 'The origin of the page that signed in, if a page did.' }),
    device: z.string().nullable().meta({ description: 'Such as `Safari, iPhone`.' }),
    playOnly: z.boolean(),
    current: z.boolean().meta({ description: 'It is the token of this request.' }),
    createdAt: Instant,
  })
  .meta({ id: 'Device' });

export const Devices = z.object({ sessions: z.array(Device) });
export type Devices = z.infer<typeof Devices>;

export const SignOutQuery = z.object({
  keepSites: Flag.default(false).meta({
    description:
      'For a device that has just taken a new token: the sites that it approved stay signed in, and end with the newest full token of the player.',
  }),
});

export const LinkRequest = z.object({
  playOnly: z
    .boolean()
    .default(false)
    .meta({ description: 'A short code to type on a site, whose token can only play.' }),
});

export const Link = z
  .object({
    code: z.string().meta({ description: 'It signs in once, at `/account#link=CODE` too.' }),
    expiresAt: Instant,
  })
  .meta({ id: 'Link' });
export type Link = z.infer<typeof Link>;

export const LinkCode = z.object({ code: z.string().max(200) });

export const PasskeyOptions = z.looseObject({ challenge: z.string() }).meta({
  description: "WebAuthn's options, in their JSON form. They can be used once, within five minutes.",
});

export const PasskeyAddresses = z.object({ addresses: z.array(z.string()) });
export type PasskeyAddresses = z.infer<typeof PasskeyAddresses>;

const Base64 = z.string().max(10_000);
const Credential = { id: z.string().min(1).max(1400), rawId: Base64, type: z.literal('public-key') };

export const NewPasskey = z
  .object({ ...Credential, response: z.object({ clientDataJSON: Base64, attestationObject: Base64 }) })
  .meta({ description: 'What `navigator.credentials.create` gave, in its JSON form.' });
export type NewPasskey = z.infer<typeof NewPasskey>;

export const PasskeyAssertion = z
  .object({
    ...Credential,
    response: z.object({ clientDataJSON: Base64, authenticatorData: Base64, signature: Base64 }),
  })
  .meta({ description: 'What `navigator.credentials.get` gave, in its JSON form.' });
export type PasskeyAssertion = z.infer<typeof PasskeyAssertion>;

export const AddedPasskey = z.object({
  session: z
    .object({ ...Session.shape, recoveryCode: z.string() })
    .optional()
    .meta({
      description:
        "After a first passkey: the only token with full powers, and the new recovery code. The request's own token can then only play.",
    }),
});
export type AddedPasskey = z.infer<typeof AddedPasskey>;

export const Passkeys = z.object({
  passkeys: z.array(z.object({ id: z.string(), device: z.string().nullable(), createdAt: Instant })),
});
export type Passkeys = z.infer<typeof Passkeys>;
