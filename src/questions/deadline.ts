/** A time limit that can be stopped and started again. */
export class Deadline {
  readonly #cutoff: number
  readonly #expire: (by: 'deadline' | 'cutoff') => void
  /** Time not yet used, as of `runningSince`. */
  #remainingMs: number
  #runningSince?: number
  #timer?: NodeJS.Timeout

  /** It begins stopped. `cutoff` is a point in time that stopping does not put off. */
  constructor(limitMs: number, cutoff: number, expire: (by: 'deadline' | 'cutoff') => void) {
    this.#remainingMs = limitMs
    this.#cutoff = cutoff
    this.#expire = expire
    this.#schedule()
  }

  run(running: boolean): void {
    if (running === (this.#runningSince !== undefined)) return
    const now = Date.now()
    this.#remainingMs -= now - (this.#runningSince ?? now)
    this.#runningSince = running ? now : undefined
    this.#schedule()
  }

  clear(): void {
    clearTimeout(this.#timer)
  }

  #schedule(): void {
    this.clear()
    const deadline = (this.#runningSince ?? Infinity) + this.#remainingMs
    const due = Math.min(deadline, this.#cutoff)
    if (due === Infinity) return
    const expire = () => this.#expire(due === deadline ? 'deadline' : 'cutoff')
    this.#timer = setTimeout(expire, Math.max(0, due - Date.now()))
  }
}
