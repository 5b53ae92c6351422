import type { GameSettings, Offer, TeamGame } from '../../shared/contract/games.ts';
import type { PlayerName } from '../../shared/contract/players.ts';
import { isolate } from '../../shared/text.ts';
import type { SlideboardElement, Translate } from '../core/element.ts';
import type { common } from '../strings/en/common.ts';
import { forms } from '../strings/en/forms.ts';
import { teams } from '../strings/en/teams.ts';
import { slotAt } from './slots.ts';

const strings = { ...forms, ...teams };
const UNITS = [
  ['day', 86_400],
  ['hour', 3600],
  ['minute', 60],
  ['second', 1],
] as const;

export function wordsOf(host: SlideboardElement): Translate<typeof strings & typeof common> {
  return host.words(strings);
}

export function nameOf(host: SlideboardElement, player: PlayerName | null | undefined): string {
  return player ? isolate(player.name) : wordsOf(host)('formerPlayer');
}

/** Joins the facts that there are. */
export function listFacts(...facts: (string | false | 0 | null | undefined)[]): string {
  return facts.filter(Boolean).join(' · ');
}

/** In the largest unit that divides it. */
export function describeSeconds({ locale }: SlideboardElement, seconds: number): string {
  const [unit, length] = UNITS.find(([, each]) => seconds % each === 0) ?? UNITS[3];
  return (seconds / length).toLocaleString(locale, { style: 'unit', unit, unitDisplay: 'long' });
}

/** An instant that is known only to within `vagueMs` counts as now for that long. */
export function describeAgo(host: SlideboardElement, instant: string, vagueMs: number = 0): string {
  const seconds = (host.server.now() - Date.parse(instant)) / 1000;
  const [unit, length] = UNITS.find(([, each]) => seconds >= each) ?? UNITS[3];
  if (unit === 'second' || seconds * 1000 < vagueMs) return wordsOf(host)('justNow');
  return new Intl.RelativeTimeFormat(host.locale).format(-Math.floor(seconds / length), unit);
}

export function describeType(host: SlideboardElement, { type, teamSizes }: GameSettings): string {
  const sizes = teamSizes.join(':');
  return wordsOf(host)(type === 'zen' ? 'zenTitle' : 'teamTitle', { sizes, count: sizes });
}

export function describeBoard(host: SlideboardElement, { width, height, difficulty }: GameSettings): string {
  return listFacts(`${width}×${height}`, wordsOf(host)(difficulty));
}

export function describeAllowance(host: SlideboardElement, most: number): string {
  return wordsOf(host)(most === 1 ? 'oneMove' : 'upToMoves', { most });
}

export function describeTerms(host: SlideboardElement, settings: GameSettings): string {
  const t = wordsOf(host);
  const time = describeSeconds(host, settings.turnSeconds);
  return t('terms', {
    moves: describeAllowance(host, settings.movesPerTurn),
    time,
    missed: t(settings.onMissedTurn),
  });
}

export function describeOffer(host: SlideboardElement, offer: Offer): string {
  const t = wordsOf(host);
  const { slots, minRating: min, maxRating: max, minSolved } = offer;
  return listFacts(
    t('slotsOpen', { count: slots }),
    (min > 0 || max < 100) && t('offerRatings', { min, max }),
    minSolved && t('offerSolved', { count: minSolved }),
  );
}

/** How a game stands for its reader, in a few words. */
export function describeStatus(host: SlideboardElement, game: TeamGame): string {
  const t = wordsOf(host);
  const { me, turn, result } = game;
  if (result?.winner) return t(result.winner === me.team ? 'youWon' : 'teamWon', { team: result.winner });
  if (result?.reason === 'solved') return t(game.settings.type === 'zen' ? 'zenSolved' : 'draw');
  if (result) return t('unfinished');
  if (me.role === 'invited') return t('youAreInvited');
  if (!turn) return t('inSetup');
  if (turn.slot === me.slot) return t('yourTurn');
  return t('toMove', { name: nameOf(host, slotAt(game, turn.slot)?.player) });
}
