// Writes the tags' typings, for the DOM and for React's JSX, from their manifest.
import { readFileSync } from 'node:fs';
import type { Tag } from './manifest.ts';

/** The types of `widget/tags/types.ts` that only serve the others, and so are not exported. */
const UNEXPORTED = ['type Difficulty', 'interface PublicEvents'];

const optionsOf = ({ name }: Tag): string => `${name.replace('Slideboard', '')}Options`;

function declareMember(member: Tag['members'][number]): string {
  const { name, description } = member;
  const comment = `  /** ${description} */\n`;
  if (member.kind === 'method') return `${comment}  ${name}(): void;`;
  const type = member.type?.text ?? 'unknown';
  return (
    comment +
    (member.attribute ? `  ${name}?: ${type.replace(/ \| undefined$/, '')};` : `  readonly ${name}: ${type};`)
  );
}

function declareTag(tag: Tag): string {
  const fields = tag.members.filter(({ attribute }) => attribute).map(declareMember);
  const others = tag.members.filter(({ attribute }) => !attribute).map(declareMember);
  return `/**
 * The properties of \`<${tag.tagName}>\`. Each is also an attribute.
 *
 * @example
 * const options: ${optionsOf(tag)} = { theme: 'dark' };
 */
export interface ${optionsOf(tag)} {\n${fields.join('\n')}\n}

/**
 * ${tag.description}
 *
 * @example
 * const element: ${tag.name} = document.createElement('${tag.tagName}');
 */
export type ${tag.name} = HTMLElement & ${optionsOf(tag)}${others[0] ? ` & {\n${others.join('\n')}\n}` : ''};`;
}

/** In JSX a property goes by its attribute's name. React 19 listens for an event under its exact name, after `on`. */
function declareJsx(tag: Tag): string {
  const props = [
    ...tag.members
      .filter(({ attribute }) => attribute)
      .map(({ name, attribute }) => `'${attribute}'?: ${optionsOf(tag)}['${name}'];`),
    ...(tag.events ?? []).map(({ name, type }) => `'on${name}'?: (event: ${type.text}) => void;`),
  ];
  return `      '${tag.tagName}': Props<IntrinsicElements, ${tag.name}> & {
${props.map((prop) => `        ${prop}`).join('\n')}
      };`;
}

export function makeTypings(tags: Tag[]): string {
  const source = readFileSync('widget/tags/types.ts', 'utf8');
  const types = UNEXPORTED.reduce(
    (text, name) => text.replace(`export ${name}`, name),
    source.slice(source.indexOf('export')),
  );
  return `// Types for Slideboard's tags, in the DOM and in React's JSX. It imports nothing, so one copy of it is enough.

${types}
${tags.map(declareTag).join('\n\n')}

type Events = { [Name in keyof PublicEvents]: CustomEvent<PublicEvents[Name]> };

/** What React's \`<div>\` takes, found without importing React, which may not be installed. */
type Props<Tags, Element> = (Tags extends { div: infer Div } ? Omit<Div, 'ref'> : unknown) & {
  ref?: { current: Element | null } | ((element: Element | null) => void) | null;
};

// Without this, a declaration file exports every name in it.
export {};

declare global {
  interface HTMLElementTagNameMap {
${tags.map(({ tagName, name }) => `    '${tagName}': ${name};`).join('\n')}
  }

  // The events bubble, so any element, the document and the window can hear them.
  interface GlobalEventHandlersEventMap extends Events {}
}

declare module 'react' {
  namespace JSX {
    interface IntrinsicElements {
${tags.map(declareJsx).join('\n')}
    }
  }
}
`;
}
