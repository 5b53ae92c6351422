// Describes the public tags from their classes, as a Custom Elements Manifest.
import { readdirSync, readFileSync } from 'node:fs';
import { create, ts } from '@custom-elements-manifest/analyzer';
import { litPlugin } from '@custom-elements-manifest/analyzer/src/features/framework-plugins/lit/lit.js';
import type {
  ClassMethod,
  CustomElementDeclaration,
  CustomElementField,
  Package,
} from 'custom-elements-manifest';

const FOLDER = 'widget/tags';

export interface Tag extends CustomElementDeclaration {
  tagName: string;
  members: (CustomElementField | (ClassMethod & { attribute?: undefined }))[];
}

function analyze(): Package {
  const modules = readdirSync(FOLDER).map((file) =>
    ts.createSourceFile(
      `${FOLDER}/${file}`,
      readFileSync(`${FOLDER}/${file}`, 'utf8'),
      ts.ScriptTarget.ES2022,
      true,
    ),
  );
  return create({ modules, plugins: litPlugin() });
}

/** Which base class a member comes from is no business of a page's. */
function asOwn<Item extends object>(items: Item[] = []): Item[] {
  return items.map((item) => ({ ...item, inheritedFrom: undefined }));
}

/** Each tag with only what a page may use: the members that have an attribute or say `@public`, and no base class. */
export function describeTags(): Tag[] {
  const declarations = analyze().modules.flatMap((module) => module.declarations ?? []);
  return declarations
    .filter((declaration): declaration is Tag => 'tagName' in declaration)
    .map((tag) => {
      const members = tag.members.filter(
        (member) => (member.privacy ?? (member.attribute && 'public')) === 'public',
      );
      return {
        ...tag,
        superclass: { name: 'HTMLElement', package: 'global:' },
        members: asOwn(members),
        attributes: asOwn(tag.attributes).map((attribute) => ({
          ...attribute,
          fieldName: members.find(({ name }) => name === attribute.fieldName)?.name,
        })),
        cssParts: asOwn(tag.cssParts),
        cssProperties: asOwn(tag.cssProperties),
      };
    });
}

/** `path` is the module that defines the tags, from where the manifest is published. */
export function makeManifest(tags: Tag[], path: string): string {
  const exports = tags.map(({ tagName, name }) => ({
    kind: 'custom-element-definition' as const,
    name: tagName,
    declaration: { name, module: path },
  }));
  const manifest: Package = {
    schemaVersion: '1.0.0',
    modules: [{ kind: 'javascript-module', path, declarations: tags, exports }],
  };
  return JSON.stringify(manifest, null, 1);
}
