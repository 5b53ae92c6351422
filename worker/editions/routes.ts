import { createRoute, z } from '@hono/zod-openapi';
import { MOST_PICTURE_BYTES, PICTURE_TYPES } from '../../shared/contract/edition-limits.ts';
import {
  Edition,
  EditionSettings,
  EditorKey,
  SecretParam,
  StoredPicture,
} from '../../shared/contract/editions.ts';
import { IdParam } from '../../shared/contract/fields.ts';
import { readBytes } from '../http/body.ts';
import { createRouter, jsonReply, problems, type Router } from '../http/router.ts';
import { replaceEditorKey } from './administration.ts';
import { asEditor } from './auth.ts';
import { findEdition, presentEdition } from './lookup.ts';
import { readPicture, storePicture, tooLargeAPicture } from './pictures.ts';
import { addSecret, presentSettings, removeSecret } from './settings.ts';

export const routes: Router = createRouter();
export const pages: Router = createRouter();

const BRIEF_MS = 5000;
const YEAR_SECONDS = 365 * 86_400;

const refusals = ['invalid_request', 'unauthorized', 'switched_off'] as const;
const theSettings = jsonReply(EditionSettings, 'The settings');

routes.openapi(
  createRoute({
    method: 'get',
    path: '/editions/{id}',
    operationId: 'getEdition',
    summary: "An edition's title and look",
    tags: ['Editions'],
    request: { params: IdParam },
    responses: {
      200: jsonReply(Edition, 'The edition'),
      ...problems('invalid_request', 'not_found', 'switched_off'),
    },
  }),
  async (c) => {
    const { services } = c.var;
    c.set('freshUntil', services.runtime.now() + BRIEF_MS);
    return c.json(presentEdition(await findEdition(services, c.req.valid('param').id)), 200);
  },
);

routes.openapi(
  createRoute({
    method: 'get',
    path: '/editions/{id}/settings',
    operationId: 'getEditionSettings',
    summary: "All of an edition's settings, with its signing secrets",
    ...asEditor,
    request: { params: IdParam },
    responses: { 200: theSettings, ...problems(...refusals) },
  }),
  async (c) => c.json(await presentSettings(c.var.edition), 200),
);

routes.openapi(
  createRoute({
    method: 'post',
    path: '/editions/{id}/signing-secrets',
    operationId: 'addSigningSecret',
    summary: 'Add a second signing secret, unless there are two already',
    ...asEditor,
    request: { params: IdParam },
    responses: { 200: theSettings, ...problems(...refusals) },
  }),
  async (c) => c.json(await presentSettings(await addSecret(c.var.services, c.var.edition.id)), 200),
);

routes.openapi(
  createRoute({
    method: 'delete',
    path: '/editions/{id}/signing-secrets/{secretId}',
    operationId: 'removeSigningSecret',
    summary: 'Remove one of two signing secrets; its tokens stop working within a minute',
    ...asEditor,
    request: { params: SecretParam },
    responses: { 200: theSettings, ...problems(...refusals, 'conflict') },
  }),
  async (c) => {
    const changed = await removeSecret(c.var.services, c.var.edition, c.req.valid('param').secretId);
    return c.json(await presentSettings(changed), 200);
  },
);

routes.openapi(
  createRoute({
    method: 'post',
    path: '/editions/{id}/editor-key',
    operationId: 'replaceOwnEditorKey',
    summary: 'Replace the editor key; the old one stops working',
    ...asEditor,
    request: { params: IdParam },
    responses: { 201: jsonReply(EditorKey, 'The new key'), ...problems(...refusals) },
  }),
  async (c) => c.json({ editorKey: await replaceEditorKey(c.var.services, c.var.edition.id) }, 201),
);

const file = { schema: z.string().meta({ format: 'binary' }) };

routes.openapi(
  createRoute({
    method: 'post',
    path: '/editions/{id}/pictures',
    operationId: 'uploadPicture',
    summary: `Store a picture of up to ${MOST_PICTURE_BYTES / 1024} KiB as it is, for a day or as the logo`,
    ...asEditor,
    request: {
      params: IdParam,
      body: { required: true, content: Object.fromEntries(PICTURE_TYPES.map((type) => [type, file])) },
    },
    responses: {
      201: jsonReply(StoredPicture, 'Its address cannot be guessed, and readers learn it only on its day'),
      ...problems(...refusals, 'too_large', 'conflict'),
    },
  }),
  async (c) => {
    const bytes = await readBytes(c, MOST_PICTURE_BYTES, tooLargeAPicture);
    return c.json(await storePicture(c.var.services, c.var.edition, bytes), 201);
  },
);

pages.get('/pictures/:id', async (c) => {
  const { body, type } = await readPicture(c.var.services, c.req.param('id'));
  c.set('isImmutable', true);
  return c.body(body, 200, {
    'Content-Type': type,
    'Cache-Control': `public, max-age=${YEAR_SECONDS}, immutable`,
    'Content-Security-Policy': "default-src 'none'; sandbox",
  });
});
