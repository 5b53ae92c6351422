// All that a tag needs for an edition, so that a page without one does not load it.

import { html, type ReactiveElement } from 'lit';
import type { Picture } from '../../shared/contract/puzzles.ts';
import { allowedWording } from '../../shared/contract/wording.ts';
import { DIFFICULTIES, type Difficulty } from '../../shared/engine/difficulty.ts';
import '../contest/daily.ts';
import { Language, type Words } from '../core/language.ts';
import type { EditionChoice, TagEdition } from '../core/widget.ts';
import styles from './edition.css';
import { faultBox } from './fault.ts';
import { styleOf } from './look.ts';
import './notes.ts';
import type { Play } from '../store/plays.ts';
import type { Store } from '../store/store.ts';
import { edition as english } from '../strings/en/edition.ts';
import { PlayerStore } from './player-store.ts';
import { ReaderStore, readerKeyOf } from './reader-store.ts';
import { type EditionStore, editionStores } from './store.ts';

/** What a tag keeps between renders, for as long as its API, edition and token stay. */
interface Tenancy {
  choice: string;
  store: EditionStore;
  picture: Picture | undefined;
}

const tenancies = new WeakMap<Element, Tenancy>();

function findStore(main: Store, { id, token }: EditionChoice): EditionStore {
  const reader = token && readerKeyOf(token);
  const key = JSON.stringify([main.api, id, reader || '']);
  const store =
    editionStores.get(key) ?? (reader ? new ReaderStore(main, id, reader) : new PlayerStore(main, id));
  editionStores.set(key, store);
  if (token && store instanceof ReaderStore) store.renew(token);
  return store;
}

function tenancyOf(tag: Element, main: Store, wanted: EditionChoice): Tenancy {
  const choice = JSON.stringify([main.api, wanted.id, wanted.token]);
  const before = tenancies.get(tag);
  if (before?.choice === choice) return before;
  const store = findStore(main, wanted);
  const tenancy = { choice, store, picture: store === before?.store ? before.picture : undefined };
  tenancies.set(tag, tenancy);
  return tenancy;
}

/** Games are stored by level, and an edition's level may differ from day to day. */
function levelOfLatestGame({ storage }: Store): Difficulty {
  const dateOf = (level: Difficulty): string => storage.get<Play>(`game:${level}`).puzzle?.date ?? '';
  return DIFFICULTIES.reduce((latest, level) => (dateOf(level) > dateOf(latest) ? level : latest));
}

/** The look's words, over those of the main puzzles that would be untrue here. */
function wordsOf(store: EditionStore, translation: Words): Words {
  const { about, tokenNeed } = store;
  const wording = allowedWording(about?.look.wording);
  const { hostExpired, visitor, visitorHelp } = { ...translation, ...wording };
  return {
    title: about?.title ?? '\u00a0',
    ...(store instanceof ReaderStore && { tokenGone: hostExpired }),
    ...(tokenNeed === 'missing' && { helpMeQuestion: visitorHelp, freeRetry: visitor }),
    ...wording,
  };
}

export function openEdition(tag: ReactiveElement, main: Store, choice: EditionChoice): TagEdition {
  const tenancy = tenancyOf(tag, main, choice);
  const { store, picture } = tenancy;
  const { about, fault, tokenNeed } = store;
  const logo = about?.look.logo;
  const showPicture = (shown: Picture | undefined): void => {
    if (shown?.url === tenancy.picture?.url) return;
    tenancy.picture = shown;
    tag.requestUpdate();
  };
  if (choice.lacksToday) store.askAbout();
  return {
    store,
    styles: [styles],
    style: about ? styleOf(tag, about.look) : '',
    lang: about?.look.lang ?? undefined,
    logo: logo && html`<img class="logo" part="logo" alt="" src=${store.api + logo.url}>`,
    picture: picture && { ...picture, url: store.api + picture.url },
    hasNoAccount: store instanceof ReaderStore || !!tokenNeed,
    hasReader: store instanceof ReaderStore,
    isExpired: tokenNeed === 'expired',
    dailyView: html`<slideboard-edition-daily-view class="daily"></slideboard-edition-daily-view>`,
    savedLevel: () => levelOfLatestGame(store),
    speak(code, own, words) {
      const translation = { ...english, ...words };
      return new Language(code, { ...wordsOf(store, translation), ...own }, translation);
    },
    renderFault: (t) =>
      fault && fault.kind !== 'hostExpired' ? faultBox(t, fault, () => store.retry()) : undefined,
    renderNotes: (progress) =>
      html`<slideboard-edition-notes .progress=${progress} .onPicture=${showPicture}></slideboard-edition-notes>`,
  };
}
