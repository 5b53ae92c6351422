// The OpenAPI document, as a list of operations and as a judge of replies.
import Ajv from 'ajv/dist/2020.js';
import addFormats from 'ajv-formats';
import { describeApi } from '../../../scripts/build/worker.ts';

const PROBLEM = {
  content: { 'application/problem+json': { schema: { $ref: '#/components/schemas/Problem' } } },
};

/** Clients must put up with fields that the document does not name, but one that the server sends is a leak. */
const closed = (_, value) =>
  value?.type === 'object' && value.properties ? { additionalProperties: false, ...value } : value;

export async function readContract() {
  const { paths, components } = JSON.parse(String((await describeApi()).get('openapi.json')), closed);
  const ajv = addFormats(new Ajv({ strict: false }));
  const validators = new Map();
  const resolved = (schema) => (schema?.$ref ? components.schemas[schema.$ref.split('/').at(-1)] : schema);

  const operations = Object.entries(paths).flatMap(([path, methods]) =>
    Object.entries(methods).map(([method, operation]) => ({
      parameters: [],
      ...operation,
      path,
      method: method.toUpperCase(),
      pattern: new RegExp(`^${path.replace(/\{\w+\}/g, '[^/]+')}$`),
      body: resolved(operation.requestBody?.content['application/json']?.schema),
    })),
  );
  const fixedPathsFirst = operations.toSorted((a, b) => a.path.split('{').length - b.path.split('{').length);

  function operationAt(method, path) {
    const { pathname } = new URL(`http://localhost${path}`);
    return fixedPathsFirst.find((one) => one.method === method && one.pattern.test(pathname));
  }

  /** Why a reply is not what the document promises for its request, if it is not. */
  function faultOf({ method, path }, { status, headers, text }) {
    if (status === 500) return 'an internal error';
    if (method === 'HEAD' || (method === 'OPTIONS' && status === 204)) return text && 'a body';
    const responses = operationAt(method, path)?.responses;
    const promised = responses?.[status] ?? (status >= 400 && (responses?.default ?? PROBLEM));
    if (!promised) return 'a status that the document does not name';
    if (!promised.content) return text && 'a body';
    const type = headers['content-type']?.split(';')[0];
    const schema = promised.content[type]?.schema;
    if (!schema) return `the media type ${type}`;
    const key = JSON.stringify(schema);
    if (!validators.has(key)) validators.set(key, ajv.compile({ ...schema, components }));
    const validate = validators.get(key);
    const value = type.endsWith('json') ? JSON.parse(text) : text;
    if (!validate(value)) return ajv.errorsText(validate.errors);
    if (status >= 400 && value.status !== status) return 'a problem with another status';
    if ((status === 429 || status === 503) && !headers['retry-after']) return 'no Retry-After';
    return undefined;
  }

  return { operations, faultOf };
}
