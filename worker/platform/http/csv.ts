// Every CSV file that the Worker sends.

import type { Context } from 'hono';
import * as z from 'zod';

export interface CsvFile {
  name: string;
  text: string;
}

export function csvReply(description: string): {
  description: string;
  content: { 'text/csv': { schema: z.ZodString } };
} {
  return { description, content: { 'text/csv': { schema: z.string() } } };
}

export function sendCsv(c: Context, { name, text }: CsvFile): Response {
  return c.body(text, 200, {
    'Content-Type': 'text/csv; charset=utf-8',
    'Content-Disposition': `attachment; filename="${name}"`,
  });
}
