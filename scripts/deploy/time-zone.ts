type ParsedTimeZone = { ok: true; zone: string } | { ok: false; problem: string };

const ADVICE = 'Give a name such as Europe/Berlin, a city such as "new york", or UTC.';

/** The runtime's own name for a zone, or nothing if it knows no such zone. */
function canonical(name: string): string | undefined {
  try {
    return new Intl.DateTimeFormat('en', { timeZone: name }).resolvedOptions().timeZone;
  } catch {
    return undefined;
  }
}

function areaOf(zone: string): string {
  return zone.slice(0, zone.lastIndexOf('/') + 1);
}

/** Node answers Asia/Kolkata with Asia/Calcutta. The operator's spelling is as valid, so it stays. */
function spell(lowerCase: string): string | undefined {
  const zone = canonical(lowerCase);
  if (!zone?.includes('/') || zone.toLowerCase() === lowerCase) return zone;
  if (areaOf(zone).toLowerCase() !== areaOf(lowerCase)) return zone;
  return lowerCase.replace(/(?<![a-z])[a-z]/g, (letter) => letter.toUpperCase());
}

function zonesOfCity(city: string): string[] {
  const zones = Intl.supportedValuesOf('timeZone');
  const listed = zones.filter((zone) => zone.toLowerCase().replaceAll('-', '_').endsWith(`/${city}`));
  if (listed.length > 0) return listed;
  // The list holds one name for each zone, so Kyiv and Kolkata are only found by trying each area.
  const areas = new Set(zones.map((zone) => areaOf(zone).toLowerCase()));
  return [...new Set([...areas].flatMap((area) => spell(area + city) ?? []))];
}

/** Reads a zone as people type it, and gives its IANA name. */
export function parseTimeZone(text: string): ParsedTimeZone {
  const refuse = (why: string): ParsedTimeZone => ({ ok: false, problem: `"${text.trim()}" ${why}` });
  const name = text
    .normalize('NFD')
    .replace(/[\p{M}"'.]/gu, '')
    .trim()
    .toLowerCase()
    .replace(/\s*\/\s*/g, '/')
    .replace(/\s+/g, '_');

  if (name === 'utc' || name === 'gmt') return { ok: true, zone: 'UTC' };
  if (/^(utc|gmt)?_?[+\-−]?_?\d[\d:.]*$/.test(name)) {
    return refuse(`is an offset, which says nothing about daylight saving. ${ADVICE}`);
  }

  const cities = name.includes('/') ? [] : zonesOfCity(name.replaceAll('-', '_'));
  if (cities.length > 1) return refuse(`could be ${cities.join(' or ')}. Give the full name.`);
  if (cities[0]) return { ok: true, zone: cities[0] };

  // The runtime accepts some of these, with surprises: to it, BST is Bangladesh.
  if (/^([a-z]{2,3}|[a-z]{2}[sd]t)$/.test(name)) {
    return refuse(`looks like an abbreviation, and those are ambiguous. ${ADVICE}`);
  }
  const zone = spell(name);
  return zone ? { ok: true, zone } : refuse(`is not a known time zone. ${ADVICE}`);
}

export function machineTimeZone(): string {
  return canonical(new Intl.DateTimeFormat().resolvedOptions().timeZone ?? 'UTC') ?? 'UTC';
}
