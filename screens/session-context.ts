import { createContext, useContext } from 'react';
import { useStore } from 'zustand';
import type { Session } from '../src/store/session.ts';
import type { State } from '../src/store/state.ts';

export const SessionContext = createContext<Session | null>(null);

export function useSession(): Session {
  const session = useContext(SessionContext);
  if (!session) throw new Error('A screen was drawn outside the app.');
  return session;
}

export const useAppState = (): State => useStore(useSession().store);
