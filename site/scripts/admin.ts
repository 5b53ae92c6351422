import { define } from '../../widget/core/define.ts';
import { OperatorPage } from '../admin/page.ts';

define('slideboard-operator', OperatorPage);
