import { writeFileSync } from 'node:fs';
import { STATUS_CODES } from 'node:http';
import * as z from 'zod';
import type { Route } from '../../domain/api/route.ts';
import { allRoutes } from '../../domain/api/routes.ts';
import { problemSchema } from '../../domain/operations/api.ts';
import { acknowledgementSchema } from '../../domain/webhooks/api.ts';
import { packagePath, packageVersion } from '../../lib/package-root.ts';

type Operation = Omit<Route, 'role'>;

const CALLBACK: Operation = {
  summary: 'Take a delivery from a sender',
  params: z.object({ provider: z.string() }),
  body: 'bytes',
  answers: {
    200: acknowledgementSchema,
    401: 'The token or signature is missing, wrong or too old.',
    404: 'There is no such callback.',
  },
};

const KEY = {
  name: 'Idempotency-Key',
  in: 'header',
  description: 'The same request, sent again with the same key, gets the same id and does nothing twice',
  schema: { type: 'string' },
};

/** The OpenAPI 3.1 document, made from the schemas that the routes check and answer with. */
export function openApiDocument(version: string) {
  const schemas: Record<string, unknown> = {};

  /** Named schemas move to `components`. */
  function jsonSchemaOf(schema: z.ZodType, io: 'input' | 'output') {
    const text = JSON.stringify(z.toJSONSchema(z.object({ schema }), { io })).replaceAll(
      '#/$defs/',
      '#/components/schemas/',
    );
    const { $defs, properties }: { $defs?: object; properties: { schema: z.core.JSONSchema.BaseSchema } } =
      JSON.parse(text);
    Object.assign(schemas, $defs);
    return properties.schema;
  }

  function parametersOf(where: 'path' | 'query', schema: z.ZodObject | undefined) {
    const { properties = {}, required = [] } = schema ? jsonSchemaOf(schema, 'input') : {};
    return Object.entries(properties).map(([name, property]) => ({
      name,
      in: where,
      required: required.includes(name),
      schema: property,
    }));
  }

  const contentOf = (type: string, schema: z.ZodType, io: 'input' | 'output' = 'output') => ({
    [`application/${type}`]: { schema: jsonSchemaOf(schema, io) },
  });

  function responseOf(status: number, answer: z.ZodType | string) {
    if (typeof answer !== 'string') return { description: STATUS_CODES[status], content: contentOf('json', answer) };
    if (status >= 400) return { description: answer, content: contentOf('problem+json', problemSchema) };
    return { description: answer, content: status === 200 ? { 'application/octet-stream': {} } : undefined };
  }

  function operationOf({ summary, params, query, body, answers }: Operation, security: string) {
    const all = { ...answers, 503: 'It could not be done just now. Try again.' };
    const bytesType = security === 'iam' ? 'application/octet-stream' : '*/*';
    const content = body === 'bytes' ? { [bytesType]: {} } : body && contentOf('json', body, 'input');
    return {
      summary,
      security: [{ [security]: [] }],
      parameters: [
        ...parametersOf('path', params),
        ...parametersOf('query', query),
        ...(body && security === 'iam' ? [KEY] : []),
      ],
      requestBody: content && { required: body === 'bytes' || !body?.safeParse({}).success, content },
      responses: Object.fromEntries(
        Object.entries(all).map(([status, answer]) => [status, responseOf(Number(status), answer)]),
      ),
    };
  }

  const paths: Record<string, object> = { '/webhook/{provider}': { post: operationOf(CALLBACK, 'token') } };
  for (const [key, route] of allRoutes()) {
    const [method = '', path = ''] = key.split(' ');
    const answers = { ...route.answers, 400: 'A parameter is bad or unknown, and the detail names it.' };
    const operation = { ...operationOf({ ...route, answers }, 'iam'), 'x-role': route.role };
    paths[path] = { ...paths[path], [method.toLowerCase()]: operation };
  }

  const securitySchemes = {
    token: { type: 'http', scheme: 'bearer', description: "The sender's token, unless it is set up for another proof" },
    iam: {
      type: 'apiKey',
      in: 'header',
      name: 'Authorization',
      description: 'AWS Signature Version 4, for execute-api',
    },
  };
  return {
    openapi: '3.1.0',
    info: { title: 'veflow-webhooks', version },
    paths,
    components: { schemas, securitySchemes },
  };
}

if (import.meta.main)
  writeFileSync(packagePath('docs', 'openapi.json'), `${JSON.stringify(openApiDocument(packageVersion()), null, 2)}\n`);
