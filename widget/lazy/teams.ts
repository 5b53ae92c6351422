import type { TemplateResult } from 'lit';
import { AccountView } from '../account/account.ts';
import type { SlideboardElement } from '../core/element.ts';
import { fromLink } from '../core/links.ts';
import { GameView } from '../teams/game.ts';
import { Lobby } from '../teams/lobby.ts';
import { Qualifier } from '../teams/qualifier.ts';
import styles from '../teams/teams.css';
import type { Ways } from '../teams/ways.ts';

/** `<slideboard-teams>`: which of its screens is shown. */
export default class Teams implements Ways {
  private screen: Lobby | GameView | undefined;
  /** Stands in front of the screen that asked for it, which waits as it was. */
  private qualifier: Qualifier | undefined;
  private page: { api: string; game: string | undefined } | undefined;
  private game: string | undefined;
  private readonly account: AccountView;

  constructor(private readonly host: SlideboardElement) {
    this.account = new AccountView(host);
    host.adopt(styles);
    host.renderRoot.addEventListener('keydown', (event) => {
      if (this.screen instanceof GameView) this.screen.onKey(event as KeyboardEvent);
    });
  }

  render(): TemplateResult | undefined {
    this.followPage();
    return (this.qualifier ?? this.screen)?.render();
  }

  readonly open = (game?: string): void => {
    this.show(game);
    this.turnPage();
    this.host.emit('game', { game: game ?? null });
  };

  readonly qualify = (then?: () => void): void => {
    this.qualifier = new Qualifier(this.host, (rated) => {
      this.qualifier = undefined;
      if (this.screen instanceof Lobby) this.screen.reload();
      this.turnPage();
      if (rated) then?.();
    });
    this.turnPage();
  };

  private turnPage(): void {
    this.host.announce('');
    this.host.refresh();
    this.host.focusOn('h2', false);
  }

  private show(game: string | undefined): void {
    const { host, account } = this;
    const linkCode = fromLink(host, 'game') === game ? fromLink(host, 'invite') : undefined;
    this.screen?.close();
    this.game = game;
    this.qualifier = undefined;
    this.screen = game ? new GameView(host, account, this, game, linkCode) : new Lobby(host, account, this);
  }

  /** Goes where the attributes and the address say, when they change. */
  private followPage(): void {
    const { host, page } = this;
    const { server } = host;
    const game = host.option('game') || fromLink(host, 'game');
    const sameServer = page?.api === server.api;
    if (sameServer && page.game === game) return;
    this.page = { api: server.api, game };
    // A page may only be echoing the game that the element has told it of.
    if (sameServer && game === this.game) return;
    // Without it, deadlines go by the device's clock.
    if (!sameServer) server.setClock().then(host.refresh, () => undefined);
    this.show(game);
  }
}
