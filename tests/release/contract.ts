// An API as two flat lists, so that two releases compare line by line: what it offers, and what it demands.

function* shapesOf(schema, root) {
  const { $ref, anyOf, oneOf, allOf } = schema;
  const parts = $ref
    ? [
        $ref
          .split('/')
          .slice(1)
          .reduce((at, key) => at[key], root),
      ]
    : (anyOf ?? oneOf ?? allOf);
  if (!parts) yield schema;
  for (const part of parts ?? []) yield* shapesOf(part, root);
}

/** Every field under `schema`, with the types and the words that it may hold. */
function* fieldsOf(schema, root, path = '', required = true) {
  const shapes = [...shapesOf(schema, root)];
  const types = [...new Set(shapes.flatMap(({ type }) => type ?? 'any'))].sort();
  yield { path, required, types, words: shapes.flatMap((shape) => shape.enum ?? shape.const ?? []) };
  for (const { items, properties = {}, required: needed = [] } of shapes) {
    if (items) yield* fieldsOf(items, root, `${path}[]`);
    // Messages of several types share a socket.
    const tag = shapes.length > 1 && properties.type?.const ? `(${properties.type.const})` : '';
    for (const [name, field] of Object.entries(properties))
      yield* fieldsOf(field, root, `${path}${tag}.${name}`, needed.includes(name));
  }
}

function collect(root) {
  const contract = { offers: [], demands: [] };
  return {
    contract,
    /** It may come to take more types and words, and to need fewer fields. */
    takes(where, schema, isNeeded = true) {
      for (const { path, required, types, words } of fieldsOf(schema, root, '', isNeeded)) {
        contract.offers.push(...[...types, ...words].map((one) => `${where}${path} takes ${one}`));
        if (required) contract.demands.push(`${where}${path}`);
      }
    },
    /** A field must not change its type, become null or go missing. */
    gives(where, schema) {
      for (const { path, required, types, words } of fieldsOf(schema, root)) {
        contract.offers.push(`${where}${path} is ${types.join(' or ')}`);
        if (required) contract.offers.push(`${where}${path} is always there`);
        contract.offers.push(...words.map((word) => `${where}${path} can be ${word}`));
      }
    },
  };
}

export function contractOfApi(document) {
  const { contract, takes, gives } = collect(document);
  for (const [path, operations] of Object.entries(document.paths)) {
    for (const [method, operation] of Object.entries(operations)) {
      const { operationId, parameters = [], requestBody, responses, security = [] } = operation;
      // The names of a path's parameters never travel, so they go by their places.
      const route = `${method.toUpperCase()} ${path.replace(/{\w+}/g, '{}')}`;
      const inPath = [...path.matchAll(/{(\w+)}/g)].map(([, name]) => name);
      contract.offers.push(`${route} is called ${operationId}`);
      if (security.length > 0 && security.every((way) => Object.keys(way).length > 0))
        contract.demands.push(`${route} token`);
      for (const { name, schema, required, in: place } of parameters)
        takes(
          `${route} ${place} ${place === 'path' ? inPath.indexOf(name) : name}`,
          schema,
          required === true,
        );
      for (const { schema } of Object.values(requestBody?.content ?? {})) takes(`${route} body`, schema);
      for (const [status, { content = {}, description }] of Object.entries(responses)) {
        contract.offers.push(`${route} ${status}`);
        for (const [type, { schema = {} }] of Object.entries(content))
          gives(`${route} ${status} ${type} `, schema);
        for (const [, code] of status >= '400' ? description.matchAll(/`(\w+)`/g) : [])
          contract.offers.push(`${route} ${status} ${code}`);
      }
    }
  }
  const codes = document.components.schemas.Problem.properties.code.examples;
  contract.offers.push(...codes.map((code) => `error code ${code}`));
  return contract;
}

/** `client` and `server` are JSON Schemas of what each side sends. */
export function contractOfSocket({ client, server }) {
  const [sent, received] = [collect(client), collect(server)];
  sent.takes('client ', client);
  received.gives('room ', server);
  return { offers: [...sent.contract.offers, ...received.contract.offers], demands: sent.contract.demands };
}

/** What would break a program that was written against `released`. */
export function breaksBetween(released, current) {
  const [offered, demanded] = [new Set(current.offers), new Set(released.demands)];
  // A new route, message or optional object may demand what it likes.
  const existed = (demand) => {
    const parent = demand.replace(/\.\w+$|\[\]$| (body|token|(path|query|header) [\w-]+)$/, '');
    return released.offers.some((offer) => offer.startsWith(`${parent} `) || offer.startsWith(`${parent}.`));
  };
  return [
    ...released.offers.filter((offer) => !offered.has(offer)).map((offer) => `no longer: ${offer}`),
    ...current.demands.filter((one) => !demanded.has(one) && existed(one)).map((one) => `now needed: ${one}`),
  ];
}
