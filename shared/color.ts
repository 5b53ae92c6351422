/** WCAG's relative luminance of a colour that is written `#rrggbb`: 0 for black, and 1 for white. */
export function luminance(color: string): number {
  return [0.2126, 0.7152, 0.0722].reduce((sum, weight, at) => {
    const value = Number.parseInt(color.slice(1 + at * 2, 3 + at * 2), 16) / 255;
    return sum + weight * (value <= 0.04045 ? value / 12.92 : ((value + 0.055) / 1.055) ** 2.4);
  }, 0);
}
