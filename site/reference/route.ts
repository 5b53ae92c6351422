import { html, type TemplateResult } from 'lit';
import { type ApiDocument, type Body, type Route, schemaOf } from './document.ts';
import { renderField, renderFields, renderProse, renderType } from './schema.ts';

function renderBody(body: Body): unknown {
  const schema = schemaOf(body);
  return (
    schema &&
    html`<div class="quiet">${Object.keys(body.content ?? {}).join(', ')}: ${renderType(schema)}</div>${renderFields(schema)}`
  );
}

function renderToken({ security = [] }: Route, { components }: ApiDocument): unknown {
  return security
    .flatMap(Object.keys)
    .map(
      (scheme) =>
        html`<p>Send <code>Authorization: Bearer TOKEN</code>. ${renderProse(components.securitySchemes[scheme]?.description)}</p>`,
    );
}

function renderReplies({ responses }: Route): TemplateResult {
  const replies = Object.entries(responses);
  const succeeds = ([status]: [string, Body]): boolean => Number(status) < 400;
  const errors = replies.filter((reply) => !succeeds(reply));
  return html`<h3>Replies</h3>
    <ul class="members">${replies
      .filter(succeeds)
      .map(
        ([status, body]) =>
          html`<li><b>${status}</b> ${renderProse(body.description)}${renderBody(body)}</li>`,
      )}</ul>
    ${errors.length ? html`<h3>Errors, each a <a href="#schema-Problem">Problem</a></h3>` : ''}
    <ul class="members">${errors.map(
      ([status, body]) =>
        html`<li><b>${status === 'default' ? '' : status}</b> ${renderProse(body.description)}</li>`,
    )}</ul>`;
}

export function renderRoute(route: Route, api: ApiDocument): TemplateResult {
  const { operationId, method, path, summary, description, parameters = [], requestBody } = route;
  const fields = parameters.map(({ name, schema, required, in: place }) =>
    renderField(name, schema, [`in the ${place}`, ...(required ? [] : ['optional'])]),
  );
  return html`<details class="panel" id=${operationId}>
    <summary><code><b>${method}</b> ${path.split(/(?=\/)/).map((segment) => html`${segment}<wbr>`)}</code><span class="quiet">${renderProse(summary)}</span></summary>
    ${description && html`<p>${renderProse(description)}</p>`}
    ${renderToken(route, api)}
    ${fields.length ? html`<h3>Parameters</h3><ul class="members">${fields}</ul>` : ''}
    ${requestBody && html`<h3>Body</h3>${renderBody(requestBody)}`}
    ${renderReplies(route)}
    <p><a href="#${operationId}">Link to ${operationId}</a></p>
  </details>`;
}
