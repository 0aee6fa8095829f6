/** Goes up with any change to the library, or to how variants are drawn from it: a seed then gives another search. */
export const LIBRARY_VERSION = 1;
