import { define } from '../../widget/core/define.ts';
import { Shell } from '../console/shell.ts';

define('slideboard-console', Shell);
