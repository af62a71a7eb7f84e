import * as z from 'zod';

// Compiling a schema takes longer than the few checks of a hook that it would speed up.
z.config({ jitless: true });
