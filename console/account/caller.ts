import { createContext } from 'preact';
import { useContext } from 'preact/hooks';
import { ME_PATH, type Me } from '../../domain/api/console-settings.ts';
import { getFromConsole } from '../data/api.ts';

export const loadMe = async (): Promise<Me> => (await getFromConsole(ME_PATH)).json();

/** Undefined until it is known. */
export const Caller = createContext<Me | undefined>(undefined);

export const useRole = () => useContext(Caller)?.role;
