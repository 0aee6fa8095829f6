/** The name that every framework sees, since several change their behavior by a model's name. */
export const NEUTRAL_MODEL = 'inroad-model';
