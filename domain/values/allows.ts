/** Whether a value passes a filter. A filter that was not given passes any. */
export const allows = <T>(wanted: T | undefined, actual: T | null | undefined): boolean =>
  wanted === undefined || wanted === actual;
