import { define } from '../../widget/core/define.ts';
import { StudioPage } from '../studio/page.ts';

define('slideboard-studio', StudioPage);
