// What the seeded tests share. SEED and RUNS vary them.
import * as fc from 'fast-check'

/** A list of moves, drawn by weight. `who` picks a child, and `settle` says whether to let the move finish first. */
export function movesOf(weights, children, more) {
  const kinds = Object.entries(weights).flatMap(([kind, weight]) => Array(weight).fill(kind))
  const move = fc.record({ kind: fc.constantFrom(...kinds), who: fc.nat(children - 1), settle: fc.boolean(), ...more })
  return fc.array(move, { minLength: 10, maxLength: 40, size: 'max' })
}

/** The end of a label or a text: nothing, an emoji, or either half of one. */
export const tails = fc.constantFrom('', '😀', '\ud83d', '\ude00')

/** A model with no default `maxTokens`, or with DSH's. */
export const maxTokens = fc.constantFrom(undefined, 256_000)

export const checkSeeded = (property, runs) =>
  fc.assert(property, {
    seed: Number(process.env.SEED ?? 2027),
    numRuns: Number(process.env.RUNS ?? runs),
    endOnFailure: true,
  })
