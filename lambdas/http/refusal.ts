import type { ConflictCode, ProblemView } from '../../domain/operations/api.ts';

/** A request that cannot be done as it is. The router answers with it, and nothing has been stored. */
export class Refusal extends Error {
  readonly status: 400 | 404 | 409 | 422;
  readonly fields: Omit<ProblemView, 'title' | 'status' | 'detail'>;

  constructor(status: Refusal['status'], detail: string, fields: Refusal['fields'] = {}) {
    super(detail);
    this.status = status;
    this.fields = fields;
  }
}

/** The same, for a request that clashes with how things stand. Programs go by the `code`. */
export const conflict = (code: ConflictCode, detail: string) => new Refusal(409, detail, { refusal: { code } });
