import { posix, relative, resolve, sep } from 'node:path';
import ts from 'typescript';
import type { Files } from '../build/output.ts';

const CONTRACT = /\/shared\/contract\//;
const IN_FULL = ts.NodeBuilderFlags.NoTruncation | ts.NodeBuilderFlags.InTypeAlias;

/** Leaves a contract file its types, spelled out, and drops its schemas. So users need no zod. */
function withoutSchemas(checker: ts.TypeChecker): ts.TransformerFactory<ts.SourceFile | ts.Bundle> {
  function flatten(statement: ts.Statement): ts.Statement[] {
    if (ts.isImportDeclaration(statement)) {
      const { moduleSpecifier: from } = statement;
      return ts.isStringLiteral(from) && from.text.startsWith('../engine/') ? [statement] : [];
    }
    if (ts.isInterfaceDeclaration(statement)) return [statement];
    if (!ts.isTypeAliasDeclaration(statement)) return [];
    const { modifiers, name, typeParameters } = statement;
    const source = ts.getOriginalNode(statement);
    const type = checker.typeToTypeNode(
      checker.getTypeAtLocation(source),
      source,
      IN_FULL | ts.NodeBuilderFlags.MultilineObjectLiterals,
    );
    if (!type) throw new Error(`The type ${name.text} cannot be spelled out.`);
    return [ts.factory.updateTypeAliasDeclaration(statement, modifiers, name, typeParameters, type)];
  }
  return () => (file) =>
    ts.isSourceFile(file) && CONTRACT.test(file.fileName)
      ? ts.factory.updateSourceFile(file, file.statements.flatMap(flatten))
      : file;
}

/** Imports as they must be in the package. The checker writes those of a spelled-out type as absolute paths. */
function withPortableImports(text: string, path: string): string {
  const root = `import("${resolve('shared').replaceAll(sep, '/')}/`;
  const up = posix.relative(posix.dirname(path.replaceAll(sep, '/')), 'types');
  return text
    .replaceAll(root, `import("${up}/`)
    .replace(/(import\("\.[^"]+?)(?:\.ts)?"/g, '$1.js"')
    .replace(/\.ts(?=['"])/g, '.js');
}

/** Declarations for these entries of `shared/`, and for all that they import. */
export function declareLibrary(entries: string[]): Files {
  const { config } = ts.readConfigFile('tsconfig.base.json', ts.sys.readFile);
  // With relative roots, the imports in a spelled-out type come out as names of packages.
  const roots = entries.map((entry) => resolve(entry));
  const program = ts.createProgram(roots, {
    ...ts.convertCompilerOptionsFromJson(config.compilerOptions, '.').options,
    lib: ['lib.es2023.d.ts', 'lib.dom.d.ts'],
    types: [],
    noEmit: false,
    declaration: true,
    rootDir: 'shared',
    outDir: 'types',
  });
  const files: Files = new Map();
  const keep = (path: string, text: string): void => {
    const name = relative('.', path);
    files.set(name, Buffer.from(withPortableImports(text, name)));
  };
  const { diagnostics } = program.emit(undefined, keep, undefined, true, {
    afterDeclarations: [withoutSchemas(program.getTypeChecker())],
  });
  const [problem] = diagnostics;
  if (problem) {
    throw new Error(
      `${problem.file?.fileName}: ${ts.flattenDiagnosticMessageText(problem.messageText, '\n')}`,
    );
  }
  return files;
}
