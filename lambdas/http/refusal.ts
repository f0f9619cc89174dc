import type { ProblemView } from '../../domain/operations/api.ts';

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
