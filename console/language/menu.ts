import { both } from '../../domain/values/language.ts';

export const menu = {
  title: both('Menu', 'Menu'),
  notCounted: both('These could not be counted', 'Não foi possível contar'),
};
