import { html, type TemplateResult } from 'lit';
import { join } from 'lit/directives/join.js';
import type { Schema } from './document.ts';

/** A description, whose only markup is `code`. */
export function renderProse(
  text: string = '',
  renderCode: (code: string) => TemplateResult = (code) => html`<code>${code}</code>`,
): unknown[] {
  return text.split('`').map((piece, at) => (at % 2 ? renderCode(piece) : piece));
}

export function renderType(schema: Schema): unknown {
  const name = schema.$ref?.split('/').pop();
  if (name) return html`<a href="#schema-${name}">${name}</a>`;
  if (schema.allOf) return join(schema.allOf.map(renderType), ' and ');
  const choices =
    (schema.anyOf ?? schema.oneOf)?.map(renderType) ??
    schema.enum?.map((value) => JSON.stringify(value)) ??
    [schema.type ?? 'any'].flat().map((type) => {
      if (type === 'array' && schema.items) return html`array of ${renderType(schema.items)}`;
      return type === 'string' ? (schema.format ?? type) : type;
    });
  return join(choices, ' or ');
}

function listFacts(schema: Schema): string[] {
  const facts = {
    'at least': schema.minimum,
    'at most': schema.maximum,
    'length up to': schema.maxLength,
    default: schema.default,
    'such as': schema.example,
  };
  return Object.entries(facts).flatMap(([label, value]) =>
    value === undefined ? [] : `${label} ${JSON.stringify(value)}`,
  );
}

export function renderField(name: string, schema: Schema, notes: string[]): TemplateResult {
  return html`<li><code><b>${name}</b></code>${' '}
    <span class="quiet">${join([renderType(schema), ...notes, ...listFacts(schema)], ' · ')}</span>
    <div>${renderProse(schema.description)}</div>${renderFields(schema)}</li>`;
}

/** The fields of an object, or of an array's items. Those of a named schema are a link away. */
export function renderFields(schema: Schema): TemplateResult | '' {
  const { properties, required = [] } = schema.items ?? schema;
  if (!properties) return '';
  return html`<ul class="members">${Object.entries(properties).map(([name, field]) =>
    renderField(name, field, required.includes(name) ? [] : ['optional']),
  )}</ul>`;
}
