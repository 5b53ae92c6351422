import { byId } from '../dom.ts';
import { bindSettings } from '../settings.ts';

bindSettings(byId('settings'), byId('ranking'));
