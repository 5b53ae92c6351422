// Values that fit a JSON schema, and values that should not get past one.
const TEXTS = [
  'Ada',
  'José',
  '李雷',
  'نور',
  '👩‍👩‍👧‍👦 Team',
  "O'Neil",
  '=1+1',
  'a"b\\c',
  '<b>x</b>',
  '100%_',
  ' x ',
];
const DATES = ['0000-01-01', '0001-01-01', '0099-12-31', '1969-12-31', '2024-02-29', '9999-12-31'];

const ODD_TEXTS = [
  ...[
    '',
    ' ',
    '\0',
    'a\0b',
    '\r\n',
    '\ud800',
    '\udfffx',
    '\u202eabc',
    '\u200b',
    '\ufeff',
    '\u{10ffff}',
    'İß',
  ],
  ...[
    'null',
    'undefined',
    'NaN',
    '__proto__',
    'constructor',
    'true',
    '[]',
    '{}',
    '%',
    '%00',
    '*',
    '?1',
    '\\',
  ],
  ...[
    "'",
    "' or 1=1 --",
    '-1',
    '0',
    '1e3',
    '0x10',
    '1.5',
    '９',
    '9'.repeat(30),
    '9'.repeat(400),
    'R'.repeat(300),
  ],
  ...[
    '2026-02-30',
    '2026-13-01-easy',
    '0000-00-00-hard',
    '9999-12-31-normal',
    '+275760-09-13',
    'R99999999999',
  ],
  `e${'\u0301\u0323'.repeat(300)}`,
  '\ufdfa'.repeat(60),
];
const ODD_VALUES = [
  ...[null, true, false, 0, -1, 0.5, 2 ** 31, 2 ** 53 - 1, 2 ** 53, -(2 ** 63), 1e308, 5e-324],
  ...[
    [],
    [[]],
    [null],
    [{}],
    [1, 'U'],
    [-1],
    [1e308],
    Array(200).fill(1),
    {},
    { length: 1e9 },
    { toString: 1 },
  ],
  JSON.parse('{"__proto__":{"name":"x"}}'),
];

export function fitting(roll, schema) {
  if (schema.enum) return roll.pick(schema.enum);
  const type = roll.pick([schema.type].flat());
  if (type === 'null') return null;
  if (type === 'boolean') return roll.chance(0.5);
  if (type === 'integer') {
    const { minimum = 0, maximum = 99 } = schema;
    return roll.pick([minimum, maximum, roll.between(minimum, maximum), Math.min(maximum, minimum + 1)]);
  }
  if (type === 'array') {
    return Array.from({ length: roll.between(0, schema.maxItems ?? 9) }, () => fitting(roll, schema.items));
  }
  if (type === 'object') {
    const present = Object.entries(schema.properties ?? {}).filter(
      ([name]) => schema.required?.includes(name) || roll.chance(0.5),
    );
    return Object.fromEntries(present.map(([name, field]) => [name, fitting(roll, field)]));
  }
  if (type !== 'string') throw new Error(`No value can be made for ${JSON.stringify(schema)}.`);
  if (schema.format === 'date') return roll.pick(DATES);
  if (schema.format === 'date-time')
    return `${roll.pick(DATES)}T23:59:59${roll.pick(['Z', '.123456+14:00'])}`;
  return `${roll.pick(TEXTS)}${roll.below(1000)}`.padEnd(schema.minLength ?? 0, 'x');
}

/** One step past a bound of the schema, another type, or text that parsers and databases trip over. */
export function odd(roll, schema = {}) {
  const past = [
    schema.minimum - 1,
    schema.maximum + 1,
    schema.maxLength && 'x'.repeat(schema.maxLength + 1),
    schema.maxItems && Array(schema.maxItems + 1).fill(1),
    schema.enum && `${schema.enum[0]}x`,
  ].filter((value) => value || value === 0);
  return roll.pick(roll.pick([ODD_TEXTS, ODD_TEXTS, ODD_VALUES, ...(past.length > 0 ? [past] : [])]));
}

/** A copy of `value` with one part, at any depth, made odd or left out. */
export function spoiled(roll, value, schema = {}) {
  if (!value || typeof value !== 'object' || roll.chance(0.1)) return odd(roll, schema);
  const key = roll.pick([...Object.keys(value), ...Object.keys(schema.properties ?? {})]);
  if (key === undefined) return odd(roll, schema);
  const part = roll.chance(0.1)
    ? undefined
    : spoiled(roll, value[key], schema.properties?.[key] ?? schema.items);
  return Object.assign(structuredClone(value), { [key]: part });
}

/** A value as it would stand in an address or a header. */
export const asText = (value) =>
  (typeof value === 'string' ? value : `${JSON.stringify(value)}`).toWellFormed();
