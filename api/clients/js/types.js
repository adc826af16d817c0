// At run time there is nothing here: the types are in types.ts.

export {};
