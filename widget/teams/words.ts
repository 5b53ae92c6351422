import type { ApiError } from '../../shared/client/error.ts';
import type { GameSettings, Offer, Team, TeamGame } from '../../shared/contract/games.ts';
import type { PlayerName } from '../../shared/contract/players.ts';
import type { GameReason } from '../../shared/contract/problem.ts';
import { isolate } from '../../shared/text.ts';
import { formatDuration, formatSize } from '../core/formats.ts';
import type { Translate } from '../core/language.ts';
import { now } from '../core/now.ts';
import { forms } from '../strings/en/forms.ts';
import { teams } from '../strings/en/teams.ts';
import { slotAt } from './slots.ts';

export const strings = { ...forms, ...teams };
const UNITS = [
  ['day', 86_400],
  ['hour', 3600],
  ['minute', 60],
  ['second', 1],
] as const;

export type TeamWords = Translate<typeof strings>;

/** The server's own sentences are in English, and written for programmers. */
export function reword(t: TeamWords, { code, reason, message }: Partial<ApiError>): string | undefined {
  if (`refused_${reason}` in teams) return t(`refused_${reason as GameReason}`);
  if (code === 'switched_off') return t('teamsOff');
  if (code === 'not_found') return t('noSuchGame');
  // The server names the very fault of a text, which a translation cannot.
  if (code === 'invalid_text') return t.locale === 'en' ? message : t('badText');
  return code === 'conflict' || code === 'forbidden' ? t('notNow') : undefined;
}

export function nameOf(t: TeamWords, player: PlayerName | null | undefined): string {
  return player ? isolate(player.name) : t('formerPlayer');
}

/** Joins the facts that there are. */
export function listFacts(...facts: (string | false | 0 | null | undefined)[]): string {
  return facts.filter(Boolean).join(' · ');
}

/** For an instant on the widget's clock. One that is known only to within `vagueMs` counts as now for that long. */
export function describeAgo(t: TeamWords, instant: number, vagueMs: number = 0): string {
  const seconds = (now() - instant) / 1000;
  const [unit, length] = UNITS.find(([, each]) => seconds >= each) ?? UNITS[3];
  if (unit === 'second' || seconds * 1000 < vagueMs) return t('justNow');
  return new Intl.RelativeTimeFormat(t.locale).format(-Math.floor(seconds / length), unit);
}

export function describeType(t: TeamWords, { type, teamSizes }: GameSettings): string {
  const sizes = teamSizes.join(':');
  return type === 'zen' ? t('zenTitle', { count: sizes }) : t('teamTitle', { sizes });
}

export function describeBoard(t: TeamWords, settings: GameSettings): string {
  return listFacts(formatSize(settings), t(settings.difficulty));
}

export function describeTerms(t: TeamWords, settings: GameSettings): string {
  const time = formatDuration(settings.turnSeconds, t.locale);
  return t(`terms_${settings.onMissedTurn}`, {
    moves: t('upToMoves', { most: settings.movesPerTurn }),
    time,
  });
}

export function nameOfTeam(t: TeamWords, { type }: GameSettings, team: number): string {
  return type === 'zen' ? t('theTeam') : t('teamName', { team });
}

/** What keeps a game from starting, a sentence for each. The game's own `missing` says it in English. */
export function describeMissing(t: TeamWords, game: TeamGame): string[] {
  return game.teams.flatMap(({ number, slots }: Team) => {
    const team = nameOfTeam(t, game.settings, number);
    const empty = slots.filter(({ status }) => status === 'empty').length;
    const links = slots.filter(({ invitation }) => invitation && !invitation.player).length;
    const invited = slots.flatMap(({ invitation }) => invitation?.player ?? []);
    return [
      empty ? t('needsPlayers', { team, count: empty }) : '',
      links ? t('unusedLinks', { team, count: links }) : '',
      ...invited.map((player) => t('notAnswered', { name: nameOf(t, player) })),
    ].filter(Boolean);
  });
}

export function describeOffer(t: TeamWords, offer: Offer): string {
  const { slots, minRating: min, maxRating: max, minSolved } = offer;
  return listFacts(
    t('slotsOpen', { count: slots }),
    (min > 0 || max < 100) && t('offerRatings', { min, max }),
    minSolved && t('offerSolved', { count: minSolved }),
  );
}

/** How a game stands for its reader, in a few words. */
export function describeStatus(t: TeamWords, game: TeamGame): string {
  const { me, turn, result } = game;
  if (result?.winner) return t(result.winner === me.team ? 'youWon' : 'teamWon', { team: result.winner });
  if (result?.reason === 'solved') return t(game.settings.type === 'zen' ? 'solved' : 'tie');
  if (result) return t('unfinished');
  if (me.role === 'invited') return t('youAreInvited');
  if (!turn) return t('inSetup');
  if (turn.slot === me.slot) return t('yourTurn');
  return t('toMove', { name: nameOf(t, slotAt(game, turn.slot)?.player) });
}
